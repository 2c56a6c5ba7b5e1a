import { nameOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { DEFAULT, isVague, knownStart } from "../../effects/text.js";
import { expandBraces } from "../../tree/glob/compile-glob.js";
import { type Access, accessOf } from "./commands.js";
import { type Placed, placeIn, type Selector } from "./image.js";
import { handOn, type KnownBuild } from "./known-build.js";
import type { RunStep } from "./script.js";
import type { StageState } from "./stage.js";
import { expand } from "./words.js";

/** A line of a requirements file that names a folder or another list. */
const LOCAL_REQUIREMENT =
  /^[ \t]*(?:-e\b|-r\b|--requirement|--editable|[./]|[\w-]+\/|(?:-f|--find-links)[ =](?!http))|file:|@ ?\./m;
const SHELL = /^(?:(?:\/usr)?\/bin\/)?(?:ba|a|da)?sh$/;
const PACKING_LIST = /^(?:MANIFEST\.in|\.(?:npm|git)ignore)$/;
const MANIFEST = /^(?:pyproject\.toml|hatch\.toml|setup\.(?:cfg|py)|package\.json)$/;
const PACKING_KEY = /packages|clude|files|artifacts|module|data|where/;
/** Modelling a known build costs about this many look-ups for each file. */
const BUILD_COST = 20;

/** Marks what a RUN line reads. Unless all of it is understood, every file that it can see is unknown. */
export function followRun(
  script: readonly RunStep[],
  state: StageState,
  selector: Selector,
  why: Why,
  ledger: Ledger,
): void {
  const run = new Run(state, selector, why, ledger);
  const actions = state.hasOwnShell ? [{ kind: "unreadable" } as const] : script;
  for (const action of actions) run.take(action);
  if (run.builds.length === 0) return;
  // A build is handed its environment, as with NODE_OPTIONS or PIP_CONSTRAINT.
  for (const text of [...run.variables.values()].map(knownStart)) {
    for (const word of text.split(/[\s:=]+/)) if (word.includes(".")) run.read(word, "its environment names it", false);
  }
  selector.spend(state.files.length * BUILD_COST);
  handOn(run.builds, { ...state, variables: run.variables }, why, ledger);
}

class Run {
  readonly builds: KnownBuild[] = [];
  readonly variables: Map<string, string>;
  readonly #files: readonly Placed[];
  readonly #selector: Selector;
  readonly #why: Why;
  readonly #ledger: Ledger;
  readonly #outerFolders: (string | undefined)[] = [];
  #cwd: string | undefined;
  #gaveUp = false;

  constructor(state: StageState, selector: Selector, why: Why, ledger: Ledger) {
    this.#files = state.files;
    this.#cwd = state.workdir;
    this.variables = new Map(state.variables);
    this.#selector = selector;
    this.#why = why;
    this.#ledger = ledger;
  }

  take(action: RunStep): void {
    if (action.kind === "command") this.#command(action.words.map((raw) => expand(raw, this.variables)));
    else if (action.kind === "input") this.read(expand(action.word, this.variables), "reads it", true);
    else if (action.kind === "output") this.#change(expand(action.word, this.variables), MANIFEST);
    else if (action.kind === "assignment") this.variables.set(action.name, expand(action.word, this.variables));
    else if (action.kind === "enter-subshell") this.#outerFolders.push(this.#cwd);
    else if (action.kind === "leave-subshell") this.#cwd = this.#outerFolders.pop();
    else this.#giveUp("has a script that cannot be read");
  }

  #command(words: readonly string[]): void {
    const argv = words.map((word) => knownStart(word) + (isVague(word) ? "$_" : ""));
    const [program = ""] = argv;
    if (program === "cd") {
      this.#cwd = words.length === 2 && argv[1] !== "-" ? placeIn(this.#cwd, words[1] as string) : undefined;
      return;
    }
    const access = this.#isReplaced(program) ? "other" : accessOf(argv);
    this.#noteChanges(argv, words);
    if (access === "inert") return;
    if (access === "script") {
      this.#script(words);
      return;
    }
    const takesFolders = access === "reader" || access === "copier";
    const operands = words.slice(program.includes("/") ? 0 : 1, access === "copier" ? -1 : undefined);
    const named = operands.flatMap((word) => this.read(word, `${program} names it`, takesFolders));
    if (takesFolders) return;

    // A folder of wheels is used whole.
    for (const [index, word] of access === "python" ? words.entries() : [])
      if (/^(?:-f|--find-links)$/.test(argv[index - 1] ?? "") || knownStart(word).startsWith("--find-links="))
        this.read(word, `${program} takes wheels from it`, true);
    const listsFolders = access === "python" && named.some(({ file }) => this.#listsFolders(file));
    const isOpen = operands.some((word) => mayNameAnyPackage(word, access));
    if (access === "other" || this.#cwd === undefined || listsFolders || isOpen) {
      this.#giveUp(`${program.slice(0, 80)} is no known build, and can read all that its stage holds`);
    } else this.builds.push({ route: access, argv, cwd: this.#cwd });
  }

  #script(words: readonly string[]): void {
    const argv = words.map((word) => word.replaceAll(DEFAULT, ""));
    const [program = "", first = ""] = argv;
    const script = SHELL.test(program) ? argv.slice(1).find((word) => !word.startsWith("-")) : program;
    const isInline = SHELL.test(program) ? /^-[a-z]*c$/.test(first) : !program.includes("/");
    const isOwn = script !== undefined && this.#holds(script);
    if (this.#cwd !== undefined && (isInline || isOwn)) this.builds.push({ route: "script", argv, cwd: this.#cwd });
    else this.#giveUp(`${knownStart(program).slice(0, 80)} is no known build, and can read all that its stage holds`);
  }

  /** A build is modelled by the settings that the tree holds, so a change to them leaves it unknown. */
  #noteChanges([program = "", ...args]: readonly string[], words: readonly string[]): void {
    const edits = program === "sed" && args.some((arg) => /^(?:-[a-zA-Z]*i|--in-place)/.test(arg));
    if (!edits && !/^(?:rm|mv|cp|tee)$/.test(program)) return;
    const keepsPacking = program === "rm" || (edits && !args.some((arg) => PACKING_KEY.test(arg)));
    for (const word of words.slice(program === "cp" ? -1 : 1)) this.#change(word, keepsPacking ? undefined : MANIFEST);
  }

  #change(word: string, manifest: RegExp | undefined): void {
    const name = nameOf(knownStart(word));
    if (PACKING_LIST.test(name) || (manifest?.test(name) && this.#holds(word)))
      this.#giveUp(`changes ${name}, which decides what a build takes`);
  }

  #holds(word: string): boolean {
    const place = placeIn(this.#cwd, word);
    this.#selector.spend(this.#files.length);
    return this.#files.some(({ at }) => at === place);
  }

  /** Whether the stage has a program of the tree's own under this name. */
  #isReplaced(program: string): boolean {
    this.#selector.spend(this.#files.length);
    const ending = `bin/${nameOf(program)}`;
    return this.#files.some(({ at }) => at.endsWith(ending) && /^(?:usr\/(?:local\/)?)?s?bin\//.test(at));
  }

  #listsFolders(file: string): boolean {
    return !/\.(?:toml|lock|whl|gz)$/.test(file) && LOCAL_REQUIREMENT.test(this.#ledger.tree.textIfAny(file));
  }

  /** Marks the files that a word names, and with `folders` those below it. */
  read(word: string, rule: string, folders: boolean): Placed[] {
    const text = knownStart(word)
      .replace(/^-(?:[\w-]*=|[a-zA-Z]+(?=[./]))/, "")
      .replace(/^file:\/\//, "");
    if (text.startsWith("-") || text.includes("://") || (text === "" && !isVague(word))) return [];
    const why = { rule, from: this.#why };
    const start = placeIn(this.#cwd, text);
    if (start === undefined || isVague(word)) {
      const prefix = start === undefined || start === ROOT || text === "" ? "" : start;
      if (folders)
        for (const { file } of this.#selector.startingWith(this.#files, prefix)) this.#ledger.unknown(file, why);
      return [];
    }
    const named = expandBraces(start)
      .flatMap((path) => this.#selector.select(this.#files, path))
      .flatMap(({ placed, top }) => (folders || top === placed.at ? placed : []));
    for (const { file } of named) this.#ledger.installed(file, why);
    return named;
  }

  #giveUp(rule: string): void {
    if (this.#gaveUp) return;
    this.#gaveUp = true;
    const why = { rule, from: this.#why };
    for (const { file } of this.#files) this.#ledger.unknown(file, why, "unknown_tool");
  }
}

/** The shell finder narrows a computed operand of go or cargo by itself. */
function mayNameAnyPackage(word: string, access: Access): boolean {
  const [text, complete] = [knownStart(word), !isVague(word)];
  if (access !== "python") return access === "npm" && !complete && /^[./]/.test(text);
  return complete ? /[*?]/.test(text) && !/==|\.whl|\.gz/.test(text) : !/[=:]/.test(text);
}
