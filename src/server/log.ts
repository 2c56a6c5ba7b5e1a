import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** One line of JSON an event, on standard error. */
export function createLog(level: string): Logger {
  const output = destination({ dest: 2, sync: true, maxLength: 16 * 1024 ** 2 });
  // The log may lie on the disk that is full. Lines wait, and past maxLength are dropped.
  output.on("error", () => {});
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // A driver's error has further fields that quote rows.
      serializers: { err: ({ name, code, message, stack }) => ({ name, code, message, stack }) },
    },
    output,
  );
}
