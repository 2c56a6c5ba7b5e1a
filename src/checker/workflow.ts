import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
} from "yaml";
import type { FileTree } from "../artifact/file-tree.js";
import { type Matcher, matchGlobs } from "../policy/matchers.js";

/** One plain value of a workflow. */
export interface Setting {
  /** From the top down, such as `jobs`, `test`, `steps`, `0`, `run`. */
  readonly keys: readonly string[];
  /** The last of them. */
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export type Workflow = readonly Setting[];

export const isWorkflow: Matcher = matchGlobs(["**/.{github,gitea,forgejo}/workflows/*.{yml,yaml}"]);

/** Many times what a written or generated workflow has. */
const MAX_LENGTH = 1024 ** 2;
const MAX_TOKENS = 200_000;
const MAX_DEPTH = 40;
/** How much longer its aliases may make a workflow. */
const MAX_GROWTH = 10;
const STEPS_A_TOKEN = 5;

/** Undefined when the text is no YAML, is too long or deep, or has aliases that multiply or hold themselves. */
export function parseWorkflow(text: string, tree: FileTree): Workflow | undefined {
  const lineCounter = new LineCounter();
  const document = text.length > MAX_LENGTH ? undefined : parseShallow(text, lineCounter, tree);
  if (document === undefined) return undefined;
  const settings: Setting[] = [];
  const anchors = new Map<string, unknown>();
  let room = MAX_GROWTH * (text.length + 1);

  const resolve = (node: unknown): unknown => {
    if (isAlias(node)) return anchors.get(node.source);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
    return node;
  };
  const read = (written: unknown, keys: readonly string[], depth: number): boolean => {
    const node = resolve(written);
    tree.spend(1);
    if (node === undefined || --room < 0 || depth > MAX_DEPTH) return false;
    if (isSeq(node)) return node.items.every((item, index) => read(item, [...keys, `${index}`], depth + 1));
    if (isMap(node) && node.items.length > 0) {
      return node.items.every(({ key, value }) => {
        const name = String(resolve(key));
        return read(value, name === "<<" ? keys : [...keys, name], depth + 1);
      });
    }
    const value = isScalar(node) ? String(node.value ?? "") : "";
    const isBlock = isScalar(node) && node.type?.startsWith("BLOCK");
    const { line } = lineCounter.linePos((isNode(node) && node.range?.[0]) || 0);
    settings.push({ keys, key: keys.at(-1) ?? "", value, line: isBlock ? line + 1 : line });
    room -= value.length;
    tree.spend(value.length / 16);
    return true;
  };
  return read(document.contents, [], 0) ? settings : undefined;
}

/** The library composes by recursion, and a stack that overflows there can end the process. So depth is checked first. */
function parseShallow(text: string, lineCounter: LineCounter, tree: FileTree): Document | undefined {
  const parser = new Parser(lineCounter.addNewLine);
  const parsed: CST.Token[] = [];
  let tokens = 0;
  lineCounter.addNewLine(0);
  for (const token of new Lexer().lex(text)) {
    tree.spend(STEPS_A_TOKEN);
    parsed.push(...parser.next(token));
    if (++tokens > MAX_TOKENS || parser.stack.length > MAX_DEPTH || parsed.at(-1)?.type === "error") return undefined;
  }
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const [document, second] = composer.compose([...parsed, ...parser.end()], true, text.length);
  return second || document?.errors.length ? undefined : document;
}

/** The line of a place in a setting's value. */
export function lineWithin({ value, line }: Setting, offset: number): number {
  return line + value.slice(0, offset).split("\n").length - 1;
}

/** The event that a setting under `on` belongs to. */
export function eventOf({ keys: [top, event], value }: Setting): string | undefined {
  if (top !== "on") return undefined;
  return event === undefined || /^\d+$/.test(event) ? value : event;
}

/** All that a workflow may run, each on the line where it stands, without its titles, conditions and triggers. */
export function commandsIn(workflow: Workflow): string {
  const lines: (string | undefined)[] = [];
  for (const { key, value, line } of workflow.filter(mayBeRun)) {
    for (const [index, part] of `${key}: ${value.trimEnd()}`.split("\n").entries()) {
      const earlier = lines[line - 1 + index];
      lines[line - 1 + index] = earlier ? `${earlier} ; ${part}` : part;
    }
  }
  return lines.join("\n").replace(PLAIN_ECHO, "");
}

const PLAIN_ECHO = /^(?:run:)?[ \t]*echo [^\n|&;<>`(\\]*$/gm;

function mayBeRun({ keys, key }: Setting): boolean {
  if (keys[0] === "on") return key === "default";
  const isOwnWord = keys.length <= 3 || keys.at(-3) === "steps";
  return !(isOwnWord && keys[0] !== "env" && ["name", "run-name", "if", "id"].includes(key));
}
