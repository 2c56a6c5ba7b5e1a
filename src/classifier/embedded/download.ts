import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { retryDelayMs } from "../providers/http.js";
import { networkCause, proxiedFetch } from "../proxied-fetch.js";

interface PinnedFile {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface PinnedModel {
  readonly repository: string;
  readonly revision: string;
  readonly files: readonly PinnedFile[];
}

export interface DownloadOptions {
  readonly folder: string;
  readonly endpoint: string;
  /** A Hugging Face token, which has a higher rate limit than an address. */
  readonly token?: string | undefined;
  /** Starts at 0. Its last call has `total` equal to `received`, also when the download fails. */
  readonly onDownload?: ((received: number, total: number) => void) | undefined;
  /** How long the server may stay silent. */
  readonly stallMs?: number;
}

const STALL_MS = 60_000;
const MAX_ATTEMPTS = 4;
const LONGEST_WAIT_MS = 50_000;

/** Makes `folder` hold the model's files. Each is checked against its digest, whether it was there or not. */
export async function ensureFiles(model: PinnedModel, options: DownloadOptions): Promise<void> {
  const missing: PinnedFile[] = [];
  for (const file of model.files) {
    if ((await digestFile(join(options.folder, basename(file.path)))) !== file.sha256) missing.push(file);
  }
  if (missing.length === 0) return;
  await mkdir(options.folder, { recursive: true });
  const total = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  try {
    for (const file of missing) {
      const url = `${options.endpoint.replace(/\/$/, "")}/${model.repository}/resolve/${model.revision}/${file.path}`;
      await download(url, file, options, (bytes) => {
        if (received === 0) options.onDownload?.(0, total);
        received += bytes;
        options.onDownload?.(received, total);
      });
    }
  } finally {
    if (received > 0 && received < total) options.onDownload?.(received, received);
  }
}

/** Writes beside the target and renames, so that neither a crash nor a second process sees half a file. */
async function download(
  url: string,
  file: PinnedFile,
  options: DownloadOptions,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const target = join(options.folder, basename(file.path));
  const partial = `${target}.${randomUUID()}.partial`;
  const controller = new AbortController();
  const stall = setTimeout(() => controller.abort(new Error("the server went silent")), options.stallMs ?? STALL_MS);

  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > file.bytes) throw new Error("it is larger than the pinned file");
      stall.refresh();
      onBytes(chunk.length);
      yield chunk;
    }
  }

  try {
    const response = await fetchPatiently(url, options.token, controller.signal, () => stall.refresh());
    if (response.status === 429) throw new Error("HTTP 429, too many requests. Try later, or set HF_TOKEN");
    if (response.status === 401 && options.token) throw new Error("HTTP 401, HF_TOKEN was refused");
    if (!response.ok || response.body === null) throw new Error(`HTTP ${response.status}`);
    await pipeline(counted(response.body), createWriteStream(partial));
    if ((await digestFile(partial)) !== file.sha256) throw new Error("its SHA-256 is not the pinned one");
    await rename(partial, target);
  } catch (error) {
    controller.abort();
    throw new Error(`${file.path} could not be downloaded from ${hostOf(url)}: ${networkCause(error)}`);
  } finally {
    clearTimeout(stall);
    await rm(partial, { force: true });
  }
}

/** Waits out a short rate limit. fetch does not carry the token through a redirect to another host. */
async function fetchPatiently(
  url: string,
  token: string | undefined,
  signal: AbortSignal,
  heard: () => void,
): Promise<Response> {
  // fetch would quote a malformed token in its error.
  if (token && !/^[\x21-\x7e]+$/.test(token)) throw new Error("HF_TOKEN holds a space or a character outside ASCII");
  for (let attempt = 1; ; attempt++) {
    const response = await proxiedFetch(url, signal, token ? { authorization: `Bearer ${token}` } : {});
    if (response.status !== 429 || attempt === MAX_ATTEMPTS) return response;
    const delay = retryDelayMs(Object.fromEntries(response.headers), "") ?? 1000 * 2 ** attempt;
    if (delay > LONGEST_WAIT_MS) return response;
    await response.body?.cancel();
    heard();
    await sleep(delay);
    heard();
  }
}

function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : "HF_ENDPOINT";
}

async function digestFile(path: string): Promise<string | undefined> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return hash.digest("hex");
  } catch {
    return undefined;
  }
}
