import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isMainThread, Worker } from "node:worker_threads";
import { messageOf } from "../../domain/errors.js";
import { cacheFolder } from "../cache-folder.js";
import { ModelFault } from "../fault.js";
import { type DownloadOptions, ensureFiles, type PinnedModel } from "./download.js";
import type { Reply, Setup } from "./encoder-worker.js";
import { Threads } from "./threads.js";

/** all-MiniLM-L6-v2 (Apache-2.0), in its 8-bit ONNX build. */
export const ENCODER: PinnedModel = {
  repository: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  files: [
    {
      path: "tokenizer_config.json",
      bytes: 366,
      sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    },
    {
      path: "tokenizer.json",
      bytes: 711_661,
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    {
      path: "onnx/model_quantized.onnx",
      bytes: 22_972_370,
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  ],
};

export interface EncoderOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly onDownload?: DownloadOptions["onDownload"];
}

/** The faster first. */
const RUNTIMES = ["onnxruntime-node", "onnxruntime-web"];
const RUNTIME_VERSION = "1.31.1";
/** Each holds its own copy of the model. */
const MOST_THREADS = 4;
const OTHER_MODELS = "To use another model, set GEMINI_API_KEY or pass --model openai:ID --base-url URL.";

/** Turns texts into vectors on worker threads. It starts on first use, and again after a failure. */
export class Encoder {
  readonly #options: EncoderOptions;
  #threads: Promise<Threads> | undefined;

  constructor(options: EncoderOptions) {
    this.#options = options;
  }

  async embed(text: string): Promise<Reply> {
    this.#threads ??= this.#start().catch((error) => {
      this.#threads = undefined;
      throw error;
    });
    return (await this.#threads).run(text).catch((error) => {
      throw loadFailed(`${messageOf(error)}.`);
    });
  }

  async #start(): Promise<Threads> {
    const runtimes = installedRuntimes(this.#options.env);
    const workerData: Setup = { runtimes, folder: await fetchModel(this.#options) };
    // The parent's flags, such as --input-type, may be invalid for a file.
    const start = (): Worker =>
      new Worker(new URL("./encoder-worker.js", import.meta.url), { workerData, execArgv: [] });
    return new Threads(start, Math.min(availableParallelism(), MOST_THREADS));
  }
}

function installedRuntimes({ TWOKEY_RUNTIME: chosen }: NodeJS.ProcessEnv): string[] {
  if (chosen && !RUNTIMES.includes(chosen)) throw loadFailed(`TWOKEY_RUNTIME must be ${RUNTIMES.join(" or ")}.`);
  // The native runtime reports to its maker unless told not to, and only the main thread can set its environment.
  if (isMainThread) process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const isQuiet = process.env.ORT_DISABLE_TELEMETRY !== undefined;
  const wanted = chosen ? [chosen] : RUNTIMES.slice(isQuiet ? 0 : 1);
  const installed = wanted.filter((name) => {
    try {
      return createRequire(import.meta.url).resolve(name);
    } catch {
      return false;
    }
  });
  if (installed.length > 0) return installed;
  throw loadFailed(
    `its runtime is not installed. Run "npm install ${wanted.at(-1)}@${RUNTIME_VERSION}" where twokey is installed.`,
  );
}

async function fetchModel({ env, onDownload }: EncoderOptions): Promise<string> {
  const folder = env.TWOKEY_MODEL_DIR || join(cacheFolder(env), "models", ENCODER.revision.slice(0, 12));
  try {
    await ensureFiles(ENCODER, {
      folder,
      endpoint: env.HF_ENDPOINT || "https://huggingface.co",
      token: env.HF_TOKEN?.trim(),
      onDownload,
    });
    return folder;
  } catch (error) {
    const files = ENCODER.files.map(({ path }) => path).join(", ");
    throw loadFailed(
      `${messageOf(error)}. Set HTTPS_PROXY or HF_ENDPOINT, or put ${files} from huggingface.co/${ENCODER.repository} in one folder and name it in TWOKEY_MODEL_DIR.`,
    );
  }
}

function loadFailed(why: string): ModelFault {
  return new ModelFault("load_failed", `The embedded model cannot be loaded: ${why} ${OTHER_MODELS}`);
}
