import { parse } from "unbash";
import { isRecord } from "../../tree/json.js";
import { type Instruction, jsonForm } from "./instructions.js";

/** What a RUN line does, in the order of its text. Words are as written. */
export type RunStep =
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "input" | "output"; readonly word: string }
  | { readonly kind: "assignment"; readonly name: string; readonly word: string }
  | { readonly kind: "enter-subshell" | "leave-subshell" | "unreadable" };

const SUBSHELLS = ["Subshell", "CommandExpansion", "ProcessSubstitution"];
const BRANCHES = /\|\|(?!\s{0,9}exit\b)|\b(?:then|do|esac)\b|\(\)/;
const WHOLE_SCRIPT = /^<<-?\s*\S+$/;

export function actionsOf({ text, heredocs }: Instruction): RunStep[] {
  const argv = jsonForm(text);
  if (argv) return [{ kind: "command", words: argv.map((word) => `'${word.replaceAll("'", `'"'"'`)}'`) }];
  const [body] = heredocs;
  const source =
    body !== undefined && WHOLE_SCRIPT.test(text)
      ? body.slice(0, Math.max(body.lastIndexOf("\n"), 0))
      : [text, ...heredocs].join("\n");
  const script = parse(source);
  if (script.errors?.length || /^#!(?!\S*(?: |\/)(?:ba)?sh\b)/.test(source)) return [{ kind: "unreadable" }];
  // The syntax tree's lazy fields only show once it is serialised.
  const actions = [...walk(JSON.parse(JSON.stringify(script)))];
  if (!BRANCHES.test(source)) return actions;
  // A `cd` that may not happen leaves the working folder unknown, as a bare one does.
  return actions.map((action) =>
    action.kind === "command" && action.words[0] === "cd" ? { ...action, words: ["cd"] } : action,
  );
}

function* walk(node: unknown): Generator<RunStep> {
  if (Array.isArray(node)) for (const item of node) yield* walk(item);
  if (!isRecord(node)) return;
  const isSubshell = SUBSHELLS.includes(String(node.type));
  if (isSubshell) yield { kind: "enter-subshell" };
  yield* walk(Object.values(node));
  if (isSubshell) yield { kind: "leave-subshell" };

  if (node.type === "Assignment") yield { kind: "assignment", name: String(node.name), word: written(node.value) };
  else if (node.type === "For") yield { kind: "assignment", name: written(node.name), word: "$?" };
  else if (node.type === "Redirect" && String(node.operator).startsWith("<")) {
    yield { kind: "input", word: written(node.target) };
  } else if (node.type === "Redirect") yield { kind: "output", word: written(node.target) };
  else if (node.type === "Command" && node.name && Array.isArray(node.suffix)) {
    const operands = node.suffix.filter((item) => item.type === "Word" || item.type === "Assignment");
    yield { kind: "command", words: [node.name, ...operands].map(written) };
  }
}

function written(word: unknown): string {
  return isRecord(word) ? String(word.text) : "";
}
