import { createRequire } from "node:module";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../domain/errors.js";
import { cacheFolder } from "../cache-folder.js";
import { ModelFault } from "../fault.js";
import { type DownloadOptions, ensureFiles, type PinnedModel } from "./download.js";
import type { Reply, Request } from "./encoder-worker.js";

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

const RUNTIME = "onnxruntime-web";
const RUNTIME_VERSION = "1.31.1";
const OTHER_MODELS = "To use another model, set GEMINI_API_KEY or pass --model openai:ID --base-url URL.";

/** Turns texts into vectors on a worker thread. It starts on first use, and again after a failure. */
export class Encoder {
  readonly #options: EncoderOptions;
  readonly #waiting = new Map<number, { resolve(reply: Reply): void; reject(fault: ModelFault): void }>();
  #worker: Promise<Worker> | undefined;
  #lastId = 0;

  constructor(options: EncoderOptions) {
    this.#options = options;
  }

  async embed(text: string): Promise<Omit<Reply, "id">> {
    this.#worker ??= this.#start().catch((error) => {
      this.#worker = undefined;
      throw error;
    });
    const worker = await this.#worker;
    const id = ++this.#lastId;
    worker.ref();
    try {
      return await new Promise<Reply>((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        worker.postMessage({ id, text } satisfies Request);
      });
    } finally {
      this.#waiting.delete(id);
      // An idle model must not keep the process alive.
      if (this.#waiting.size === 0) worker.unref();
    }
  }

  async #start(): Promise<Worker> {
    requireRuntime();
    const folder = await fetchModel(this.#options);
    // The parent's flags, such as --input-type, may be invalid for a file.
    const worker = new Worker(new URL("./encoder-worker.js", import.meta.url), { workerData: folder, execArgv: [] });
    worker.on("message", (reply: Reply) => this.#waiting.get(reply.id)?.resolve(reply));
    worker.on("error", (error) => {
      this.#worker = undefined;
      for (const { reject } of this.#waiting.values()) reject(loadFailed(`${messageOf(error)}.`));
    });
    return worker;
  }
}

function requireRuntime(): void {
  try {
    createRequire(import.meta.url).resolve(RUNTIME);
  } catch {
    throw loadFailed(
      `its runtime is not installed. Run "npm install ${RUNTIME}@${RUNTIME_VERSION}" where twokey is installed.`,
    );
  }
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
