import { createRequire } from "node:module";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Node, ParserOptions, Program } from "oxc-parser";
import { messageOf } from "../../../domain/errors.js";
import { BrokenSetup, TooCostly } from "../../tree/budget.js";

// oxc recurses on the native stack, where an overflow kills the process. Nesting was measured at up to 1.6 KB
// of stack a character, so the parser gets a thread whose stack no source of this length can exhaust.
const MAX_SOURCE_LENGTH = 400_000;
const STACK_MB = 1024;
/** Only catches a hang. */
const PATIENCE_MS = 60_000;

const THREAD = `
const { port, signal, parser } = process.getBuiltinModule("node:worker_threads").workerData;
port.on("message", ({ text, attempts, wantsTree }) => {
  let answer = {};
  try {
    const { parseSync } = process.getBuiltinModule("node:module").createRequire(parser)(parser);
    Atomics.store(signal, 1, 1);
    for (const options of attempts) {
      const result = parseSync("source", text, options);
      if (result.errors.length > 0) continue;
      if (wantsTree) answer = { parsed: result.program };
      else {
        const { staticImports, staticExports } = result.module;
        const requests = [...staticImports, ...staticExports.flatMap(({ entries }) => entries)];
        answer = { parsed: JSON.stringify(requests.flatMap(({ moduleRequest }) => moduleRequest ?? [])) };
      }
      break;
    }
  } catch (error) {
    answer = { failure: String(error) };
  }
  port.postMessage(answer);
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
});`;

/** The signal's first number says that an answer is ready, and its second that the parser has loaded. */
let thread: { port: MessagePort; signal: Int32Array } | undefined;

/** Undefined when the text is too long, or is not JavaScript or TypeScript. */
export function parseProgram(path: string, text: string): Program | undefined {
  const parsed = parse(path, text, true);
  return parsed === undefined ? undefined : (JSON.parse(parsed) as { node: Program }).node;
}

/** The specifiers of the import and export statements alone, which spares reading the syntax tree. */
export function parseStaticImports(path: string, text: string): { value: string; start: number }[] | undefined {
  const parsed = parse(path, text, false);
  return parsed === undefined ? undefined : JSON.parse(parsed);
}

function parse(path: string, text: string, wantsTree: boolean): string | undefined {
  if (text.length > MAX_SOURCE_LENGTH) return undefined;
  const langs: ParserOptions["lang"][] = /\.d\.[cm]?ts$/.test(path)
    ? ["dts"]
    : /\.[cm]?ts$/.test(path)
      ? ["ts"]
      : ["jsx", "tsx", "ts"];
  const attempts = langs.flatMap((lang) =>
    (["unambiguous", "commonjs"] as const).map(
      (sourceType): ParserOptions => ({ lang, sourceType, preserveParens: false }),
    ),
  );
  try {
    thread ??= startThread();
  } catch (error) {
    throw cannotLoad(error);
  }
  const { port, signal } = thread;
  Atomics.store(signal, 0, 0);
  port.postMessage({ text, attempts, wantsTree });
  // The notification of the last answer can come late, so only the signal says that this one is ready.
  while (Atomics.load(signal, 0) === 0) {
    if (Atomics.wait(signal, 0, 0, PATIENCE_MS) !== "timed-out") continue;
    port.close();
    thread = undefined;
    if (Atomics.load(signal, 1) === 0) throw cannotLoad("its thread did not start");
    throw new TooCostly(`${path} took too long to parse`);
  }
  const { parsed, failure } = (receiveMessageOnPort(port)?.message ?? {}) as { parsed?: string; failure?: string };
  if (Atomics.load(signal, 1) === 0) throw cannotLoad(failure);
  if (failure !== undefined) throw new Error(`the JavaScript parser failed on ${path}: ${failure}`);
  return parsed;
}

function cannotLoad(cause: unknown): BrokenSetup {
  return new BrokenSetup(
    `the JavaScript parser, oxc-parser, cannot load on Node ${process.versions.node}. npm leaves out its binary on a Node ` +
      `that twokey's "engines" does not list, and with --omit=optional. Mend that and install twokey again. (${messageOf(cause)})`,
  );
}

/** Visits every node, parents first, without recursion. */
export function walk(top: Node, visit: (node: Node, parent: Node | undefined) => void): void {
  const pending: Node[] = [top];
  const parents: (Node | undefined)[] = [undefined];
  const children: Node[] = [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node, parents.pop());
    for (const key in node) {
      const value: unknown = node[key as keyof Node];
      if (isNode(value)) children.push(value);
      else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
    }
    for (let child = children.pop(); child; child = children.pop()) {
      pending.push(child);
      parents.push(node);
    }
  }
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && (value as Partial<Node>).type !== undefined;
}

function startThread(): NonNullable<typeof thread> {
  const { port1, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(8));
  // The bindings give the tree as JSON text, which crosses threads cheaply and is read without recursion.
  const parser = createRequire(import.meta.url).resolve("oxc-parser/src-js/bindings");
  new Worker(THREAD, {
    eval: true,
    execArgv: ["--no-warnings"],
    workerData: { port: port2, signal, parser },
    transferList: [port2],
    resourceLimits: { stackSizeMb: STACK_MB },
  })
    // A thread that dies is noticed as a parse that never ends.
    .on("error", () => {})
    .unref();
  return { port: port1, signal };
}
