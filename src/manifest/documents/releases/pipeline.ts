import { nameOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { startCall } from "../../commands/index.js";
import type { Ledger } from "../../effects/ledger.js";
import { findMentions } from "../../effects/unread-code.js";
import type { Call, Printed, Session } from "../../languages/shell/call.js";
import { runLine } from "../../languages/shell/interpret.js";
import { parseShell } from "../../languages/shell/parse.js";
import { DOES_MORE, isCheck } from "../../tools/checks.js";
import { actionOf, argumentsOf, toolNamed } from "../../tools/table.js";
import { linesOfTool } from "./release-tools.js";

/** One shell text of a release. */
export interface ReleaseStep {
  readonly line: string;
  /** It is run in one of these. */
  readonly folders: readonly string[];
  readonly variables?: ReadonlyMap<string, readonly string[]>;
  readonly why: Step;
  /** Set in an earlier job, whose files the packer's job takes. */
  readonly isEarlier?: boolean;
}

/** What runs from a checkout on, in order. */
export interface Pipeline {
  readonly steps: readonly ReleaseStep[];
  /** Set for a CI job, which often packs only to test. It tells whether the job keeps what it makes. */
  readonly job?: { readonly uploads: boolean };
}

/** A value for later steps, which only see it as some text. */
const HANDS_ON = /(?<==)[^=\n]{1,300}(?=>> ?"?\$\{?GITHUB_(?:ENV|OUTPUT))/g;
const WINDOWS_PATH = /(?<![\w.\\-])[\w.-]*(?:\\[\w.-]{2,})+/g;
/** Their first operand says what they do. Undefined stands for an unknown tool. */
const RUNS_OPERAND = [undefined, "node", "python", "shell", "deno", "just", "cargo", "go"];

function runsCheck([program = "", ...args]: readonly string[], { why }: Call): boolean {
  const name = nameOf(program).replace(/^python[\d.]+$/, "python");
  const action = actionOf(name, args);
  // As in `cargo +stable check`.
  const words = args.filter((word) => !word.startsWith("+"));
  const [operand = ""] = RUNS_OPERAND.includes(action) ? argumentsOf(name, words).operands : [];
  // As in `nox -s build`.
  if (toolNamed(name)?.unreadTasks && args.some((word) => DOES_MORE.test(word))) return false;
  const [, goal = ""] = /^(?:make|task) (.*)/.exec(why.rule) ?? [];
  return (
    action === "tests" || (name !== "test" && [name, /\s/.test(operand) ? "" : nameOf(operand), goal].some(isCheck))
  );
}

/** Decides on one command. `run` follows it as the shell would. */
export type Visitor = (argv: readonly string[], call: Call, run: Session["dispatch"]) => Printed;

/** Hands each command of the steps to `visit`, at any depth, but for tests and linters. */
export function runSteps(
  steps: readonly ReleaseStep[],
  ledger: Ledger,
  visit: Visitor,
  { skips, packs }: Pick<Session, "skips" | "packs"> = {},
): void {
  const first = startCall({ ledger, cwd: ROOT, why: { rule: "release" } });
  const session: Session = {
    ...first.session,
    isRelease: true,
    skips: (script, root) => isCheck(script) || skips?.(script, root) === true,
    packs,
    dispatch(argv, call) {
      const lines = linesOfTool(argv, ledger.tree, call.cwd);
      if (!lines) return runsCheck(argv, call) ? [] : visit(argv, call, first.session.dispatch);
      if (ledger.firstTime("release tool", call.cwd, ...argv))
        for (const { line, why } of lines) runLine(line, { ...call, why: why ? { ...why, from: call.why } : call.why });
      return [];
    },
  };
  for (const { line, folders, variables = first.variables, why } of steps) {
    for (const cwd of folders) {
      // A step may be written for PowerShell, where a backslash separates folders.
      const isBroken = Boolean(parseShell(line, ledger.tree).errors?.length);
      const text = isBroken ? line : [WINDOWS_PATH, HANDS_ON].flatMap((each) => line.match(each) ?? []).join(" ");
      findMentions({ path: why.file ?? ROOT, text, why, cwd }, ledger);
      if (!isBroken)
        runLine(line, { ...first, ledger: ledger.rootedAt(cwd), session: { ...session }, cwd, variables, why });
    }
  }
}
