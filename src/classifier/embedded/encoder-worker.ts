// Runs the sentence encoder on a thread of its own, so that inference never blocks a server's event loop.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

export interface Request {
  readonly id: number;
  readonly text: string;
}

export interface Reply {
  readonly id: number;
  readonly vector: Float32Array;
  readonly tokens: number;
}

/** The model was trained on texts of this length. */
const MAX_TOKENS = 128;
/** Brings the maxima to about the size of the mean. */
const MAX_SCALE = 8;

const read = (name: string): Buffer => readFileSync(join(workerData, name));
const readJson = (name: string): object => JSON.parse(read(name).toString());

env.wasm.numThreads = 1;
env.logLevel = "error";
const tokenizer = new Tokenizer(readJson("tokenizer.json"), readJson("tokenizer_config.json"));
const session = await InferenceSession.create(read("model_quantized.onnx"));

function tokenize(text: string): number[] {
  const { ids } = tokenizer.encode(text);
  return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS / 2), ...ids.slice(-MAX_TOKENS / 2)] : ids;
}

/** One text at a time: quantisation scales are shared by a batch, which would let neighbours shift each other. */
async function embed(ids: number[]): Promise<Float32Array> {
  const tensor = (values: number[]): Tensor => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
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
  states.forEach((value, index) => {
    const column = index % width;
    sum[column] = (sum[column] ?? 0) + value;
    max[column] = Math.max(max[column] ?? 0, value);
  });
  const length = Math.hypot(...sum);
  return Float32Array.from([...sum.map((value) => value / length), ...max.map((value) => value / MAX_SCALE)]);
}

let queue = Promise.resolve();
parentPort?.on("message", ({ id, text }: Request) => {
  queue = queue.then(async () => {
    const ids = tokenize(text);
    parentPort?.postMessage({ id, vector: await embed(ids), tokens: ids.length } satisfies Reply);
  });
});
