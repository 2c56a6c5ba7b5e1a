import { SingleBar } from "cli-progress";

const MEGABYTE = 1e6;

/** A bar on a terminal, and an occasional line in a log. Nothing is shown unless something is downloaded. */
export function downloadProgress(stream: NodeJS.WritableStream): (received: number, total: number) => void {
  let bar: SingleBar | undefined;
  return (received, total) => {
    if (received === 0) {
      bar?.stop();
      bar = new SingleBar({
        stream,
        format: "Downloading the embedded model, once [{bar}] {value} of {total} MB",
        formatValue: (value) => (value / MEGABYTE).toFixed(1),
        barsize: 20,
        noTTYOutput: true,
        notTTYSchedule: 10_000,
        linewrap: true,
      });
      bar.start(total, 0);
    }
    bar?.update(received);
    if (received >= total) bar?.stop();
  };
}
