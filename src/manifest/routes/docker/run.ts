import { nameOf, ROOT } from "../../../artifact/paths.js";
import { expandBraces } from "../../glob/compile-glob.js";
import type { Ledger, Why } from "../../route.js";
import { type Effect, effectOf } from "./commands.js";
import { type Placed, placeIn, type Selector } from "./image.js";
import type { Instruction } from "./instructions.js";
import { handOn, type KnownBuild } from "./known-build.js";
import { type Action, actionsOf } from "./script.js";
import { expand, literal, type Variables, type Word } from "./words.js";

/** What one RUN line can see. */
export interface Scene {
  readonly files: readonly Placed[];
  readonly workdir: string | undefined;
  readonly variables: Variables;
  readonly hasOwnShell: boolean;
}

/** A line of a requirements file that names a folder or another list. */
const LOCAL_REQUIREMENT = /^[ \t]*(?:-e\b|-r\b|--requirement|--editable|[./]|[\w-]+\/)|file:/m;
/** Modelling a known build costs about this many look-ups for each file. */
const BUILD_COST = 20;

/** Marks what a RUN line reads. Unless all of it is understood, every file that it can see is unknown. */
export function followRun(instruction: Instruction, scene: Scene, selector: Selector, why: Why, ledger: Ledger): void {
  const run = new Run(scene, selector, why, ledger);
  const actions = scene.hasOwnShell ? [{ kind: "unreadable" } as const] : actionsOf(instruction);
  for (const action of actions) run.take(action);
  if (run.builds.length === 0) return;
  // A build is handed its environment, as with NODE_OPTIONS or PIP_CONSTRAINT.
  for (const { text } of scene.variables.values()) {
    for (const word of text.split(/[\s:=]+/))
      if (word.includes(".")) run.read(literal(word), "its environment names it", false);
  }
  selector.spend(scene.files.length * BUILD_COST);
  handOn(run.builds, scene.files, why, ledger);
}

class Run {
  readonly builds: KnownBuild[] = [];
  readonly #files: readonly Placed[];
  readonly #selector: Selector;
  readonly #why: Why;
  readonly #ledger: Ledger;
  readonly #variables: Map<string, Word>;
  readonly #outerFolders: (string | undefined)[] = [];
  #cwd: string | undefined;
  #gaveUp = false;

  constructor(scene: Scene, selector: Selector, why: Why, ledger: Ledger) {
    this.#files = scene.files;
    this.#cwd = scene.workdir;
    this.#variables = new Map(scene.variables);
    this.#selector = selector;
    this.#why = why;
    this.#ledger = ledger;
  }

  take(action: Action): void {
    if (action.kind === "command") this.#command(action.words.map((raw) => expand(raw, this.#variables)));
    else if (action.kind === "input") this.read(expand(action.word, this.#variables), "reads it", true);
    else if (action.kind === "assignment") this.#variables.set(action.name, expand(action.word, this.#variables));
    else if (action.kind === "enter-subshell") this.#outerFolders.push(this.#cwd);
    else if (action.kind === "leave-subshell") this.#cwd = this.#outerFolders.pop();
    else this.#giveUp("has a script that cannot be read");
  }

  #command(words: readonly Word[]): void {
    const argv = words.map(({ text, complete }) => (complete ? text : `${text}$_`));
    const [program = ""] = argv;
    if (program === "cd") {
      this.#cwd = words.length === 2 && argv[1] !== "-" ? placeIn(this.#cwd, words[1] as Word) : undefined;
      return;
    }
    const effect = this.#isReplaced(program) ? "other" : effectOf(argv);
    if (effect === "inert") return;
    const takesFolders = effect === "reader" || effect === "copier";
    const operands = words.slice(program.includes("/") ? 0 : 1, effect === "copier" ? -1 : undefined);
    const named = operands.flatMap((word) => this.read(word, `${program} names it`, takesFolders));
    if (takesFolders) return;

    const listsFolders = effect === "python" && named.some(({ file }) => this.#listsFolders(file));
    const isOpen = operands.some((word) => mayNameAnyPackage(word, effect));
    if (effect === "other" || this.#cwd === undefined || listsFolders || isOpen) {
      this.#giveUp(`${program.slice(0, 80)} is no known build, and can read all that its stage holds`);
    } else this.builds.push({ route: effect, argv, cwd: this.#cwd });
  }

  /** Whether the stage has a program of the tree's own under this name. */
  #isReplaced(program: string): boolean {
    this.#selector.spend(this.#files.length);
    const ending = `bin/${nameOf(program)}`;
    return this.#files.some(({ at }) => at.endsWith(ending) && /^(?:usr\/(?:local\/)?)?s?bin\//.test(at));
  }

  #listsFolders(file: string): boolean {
    return !/\.(?:toml|lock|whl|gz)$/.test(file) && LOCAL_REQUIREMENT.test(this.#ledger.tree.text(file) ?? "");
  }

  /** Marks the files that a word names, and with `folders` those below it. */
  read(word: Word, rule: string, folders: boolean): Placed[] {
    const text = word.text.replace(/^-(?:[\w-]*=|[a-zA-Z]+(?=[./]))/, "");
    if (text.startsWith("-") || text.includes("://") || (text === "" && word.complete)) return [];
    const why = { rule, from: this.#why };
    const start = placeIn(this.#cwd, { text, complete: true });
    if (start === undefined || !word.complete) {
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
    for (const { file } of this.#files) this.#ledger.unknown(file, why);
  }
}

/** The shell finder narrows a computed operand of go or cargo by itself. */
function mayNameAnyPackage({ text, complete }: Word, effect: Effect): boolean {
  if (effect !== "python") return effect === "npm" && !complete && /^[./]/.test(text);
  return complete ? /[*?]/.test(text) && !/==|\.whl|\.gz/.test(text) : !/[=:]/.test(text);
}
