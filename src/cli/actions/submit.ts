import { createHash } from "node:crypto";
import { SingleBar } from "cli-progress";
import pMap from "p-map";
import { ApiError, TwokeyClient } from "../../client/index.js";
import { messageOf, TwokeyError } from "../../domain/errors.js";
import { forTerminal } from "../../export/plain-text.js";
import { findPackages, type Loaded, type Package } from "../read-packages.js";

export interface SubmitFlags {
  readonly url: string;
  readonly concurrency: number;
}

export async function submitAction(path: string, { url, concurrency }: SubmitFlags): Promise<void> {
  const token = process.env.TWOKEY_TOKEN?.trim();
  if (!token) throw new TwokeyError("invalid_input", "set TWOKEY_TOKEN to a token with the scope submit");
  const packages = await findPackages(path);
  if (packages.length === 0) throw new TwokeyError("invalid_input", `${path}: holds no package`);
  const client = new TwokeyClient({ url, token });
  const bar = new SingleBar({
    format: "[{bar}] {value} of {total} packages, {eta_formatted} to go",
    clearOnComplete: true,
  });
  let failed = 0;

  const send = async ({ label, load }: Package): Promise<void> => {
    const loaded = await load().catch((error: unknown) => new TwokeyError("invalid_input", messageOf(error)));
    const outcome = loaded instanceof Error ? loaded : await submit(client, loaded, url);
    if (outcome instanceof Error) failed++;
    // On a terminal the line takes the bar's place, and the bar is drawn again below it.
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    console.log(forTerminal(`${label}: ${outcome instanceof Error ? `FAILED: ${outcome.message}` : outcome}`));
    bar.increment();
  };
  bar.start(packages.length, 0);
  await pMap(packages, send, { concurrency }).finally(() => bar.stop());
  console.error(`Stored: ${packages.length - failed}. Failed: ${failed}.`);
  if (failed > 0) process.exitCode = 1;
}

/** The run's id, or why this package was refused. What would fail every package throws. */
async function submit(client: TwokeyClient, loaded: Loaded, url: string): Promise<string | Error> {
  const { request, files } = loaded;
  try {
    const { id } = await client.enqueue(request, { files, idempotencyKey: await keyOf(loaded) });
    return (await client.waitForJob(id)).id;
  } catch (cause) {
    if (cause instanceof ApiError && [400, 409, 413, 422, 500].includes(cause.status)) return cause;
    throw new TwokeyError("invalid_input", `${url}: ${messageOf((cause as Error).cause ?? cause)}`, { cause });
  }
}

/** From the content, so that a package is stored once, and again only when it has changed. */
async function keyOf({ request, files }: Loaded): Promise<string> {
  const digest = createHash("sha256").update(JSON.stringify(request));
  for (const [part, list] of Object.entries(files)) {
    for (const file of list) {
      digest.update(JSON.stringify([part, file.name, file.size])).update(new Uint8Array(await file.arrayBuffer()));
    }
  }
  return `submit-${digest.digest("hex")}`;
}
