// Runs the sentence encoder on a thread of its own, so that inference never blocks a server's event loop.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-web";

export interface Setup {
  readonly folder: string;
  /** The names of packages, in the order in which to try them. */
  readonly runtimes: readonly string[];
}

export interface Reply {
  readonly vector: Float32Array;
  readonly tokens: number;
  readonly runtime: string;
}

/** The model was trained on texts of this length. */
const MAX_TOKENS = 128;
/** Brings the maxima to about the size of the mean. */
const MAX_SCALE = 8;

const { folder, runtimes }: Setup = workerData;
const read = (name: string): Buffer => readFileSync(join(folder, name));
const readJson = (name: string): object => JSON.parse(read(name).toString());

const tokenizer = new Tokenizer(readJson("tokenizer.json"), readJson("tokenizer_config.json"));
const { runtime, session, Tensor } = await load(runtimes);

/** The native runtime installs also where it has no build, and then the next one serves. */
async function load([runtime = "", ...others]: readonly string[]): Promise<{
  runtime: string;
  session: Onnx.InferenceSession;
  Tensor: typeof Onnx.Tensor;
}> {
  try {
    const { env, InferenceSession, Tensor }: typeof Onnx = createRequire(import.meta.url)(runtime);
    env.wasm.numThreads = 1;
    env.logLevel = "error";
    const session = await InferenceSession.create(read("model_quantized.onnx"), { intraOpNumThreads: 1 });
    return { runtime, session, Tensor };
  } catch (error) {
    if (others.length === 0) throw error;
    return load(others);
  }
}

function tokenize(text: string): number[] {
  const { ids } = tokenizer.encode(text);
  return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS / 2), ...ids.slice(-MAX_TOKENS / 2)] : ids;
}

/** One text at a time: quantisation scales are shared by a batch, which would let neighbours shift each other. */
async function embed(ids: number[]): Promise<Float32Array> {
  const tensor = (values: number[]): Onnx.Tensor =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const output = await session.run({
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map(() => 0)),
  });
  return pool(output.last_hidden_state?.data as Float32Array, ids.length);
}

/** The tokens' mean, at unit length, says what a text is about. Their maximum keeps a few telling words from fading. */
function pool(states: Float32Array, tokens: number): Float32Array {
  const width = states.length / tokens;
  const sum = new Float32Array(width);
  const max = new Float32Array(width).fill(-Infinity);
  for (let index = 0; index < states.length; index++) {
    const [column, value] = [index % width, states[index] ?? 0];
    sum[column] = (sum[column] ?? 0) + value;
    max[column] = Math.max(max[column] ?? 0, value);
  }
  const length = Math.hypot(...sum);
  return Float32Array.from([...sum.map((value) => value / length), ...max.map((value) => value / MAX_SCALE)]);
}

let queue = Promise.resolve();
parentPort?.on("message", (text: string) => {
  queue = queue.then(async () => {
    const ids = tokenize(text);
    parentPort?.postMessage({ vector: await embed(ids), tokens: ids.length, runtime } satisfies Reply);
  });
});
parentPort?.postMessage("ready");
