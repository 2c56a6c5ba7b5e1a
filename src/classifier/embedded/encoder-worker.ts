// Runs the sentence encoder on a thread of its own, so that inference never blocks a server's event loop.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

export interface Request {
  readonly id: number;
  readonly texts: readonly string[];
}

export interface Reply {
  readonly id: number;
  readonly vectors: Float32Array[];
  readonly tokens: number;
}

/** The model was trained on texts of this length. */
const MAX_TOKENS = 128;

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
  const states = output.last_hidden_state?.data as Float32Array;
  const sum = new Float32Array(states.length / ids.length);
  states.forEach((value, index) => {
    sum[index % sum.length] = (sum[index % sum.length] ?? 0) + value;
  });
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

let queue = Promise.resolve();
parentPort?.on("message", ({ id, texts }: Request) => {
  queue = queue.then(async () => {
    const tokenized = texts.map(tokenize);
    const vectors: Float32Array[] = [];
    for (const ids of tokenized) vectors.push(await embed(ids));
    parentPort?.postMessage({ id, vectors, tokens: tokenized.flat().length } satisfies Reply);
  });
});
