import { isWithin, ROOT } from "../../artifact/paths.js";
import type { DoubtCause, FolderNames } from "../../domain/manifest.js";
import { languageByName } from "../tree/language.js";
import { type Place, placesOf } from "../tree/places.js";
import type { Tree } from "../tree/tree.js";
import { Copies, type CopyUse, type Transfer } from "./copies.js";
import type { Context, Effect, Fact, Follower, Phase, Reach, Task, Variables, Why } from "./effect.js";

/** Keeping an effect costs about this many look-ups. */
const EFFECT_COST = 4;

/** The effects of one task, in order. */
export class Recording {
  readonly effects: Effect[] = [];
  readonly seen = new Set<string | number>();
  copies: Copies | undefined;
  /** Who follows the tasks of a walk that this task makes over a view. */
  readonly follower: Follower;

  constructor(follower: Follower) {
    this.follower = follower;
  }
}

/**
 * Where a task notes its effects. A path may be a file, a link or a folder, which stands for all below it.
 * Links are followed, letter-case and Unicode twins become unknown, and a path that names nothing is ignored.
 *
 * A file that no effect takes is outside, so nothing that is noted may be lost. `computedPath` alone may note nothing.
 */
export class Ledger implements Context {
  readonly tree: Tree;
  readonly folders: FolderNames;
  readonly root: string;
  readonly phase: Phase;
  /** Set when the code may not run at all, so that what it takes is only unknown. */
  readonly doubt: DoubtCause | undefined;
  readonly #recording: Recording;

  constructor(tree: Tree, { root, phase }: Context, recording: Recording, doubt?: DoubtCause) {
    this.tree = tree;
    this.folders = tree.folders;
    this.root = root;
    this.phase = phase;
    this.doubt = doubt;
    this.#recording = recording;
  }

  installed(path: string, why: Why): void {
    const index = this.tree.indexOf(path);
    // The usual case. Twins of plain files are found in one pass at the end.
    if (index >= 0 && !this.tree.unusual.has(path)) this.#takeFile(index, why);
    else {
      this.wants(path, why);
      this.#takePlaces(path, why);
    }
  }

  unknown(path: string, why: Why, cause?: DoubtCause): void {
    this.doubtful(cause).installed(path, why);
  }

  /**
   * The code uses some path in this folder. When a person runs it, a path that could be anywhere in the package is
   * one of their own, unless the code derives it from its own location.
   */
  computedPath(folder: string, why: Why, isFromOwnLocation = false): void {
    const isTheUsers = this.phase !== "install" && !isFromOwnLocation && isWithin(folder, this.root);
    if (!isTheUsers) this.unknown(folder, why, "computed_path");
  }

  /** Reading stopped, so the rest of the code may reach any file of the tree, in any phase. */
  gaveUp(doubt: DoubtCause, why: Why): void {
    this.#recording.effects.push({ kind: "gaveUp", doubt, why });
  }

  /** Takes the path, and all that its code refers to. */
  follow(path: string, why: Why, { cwd = this.root, language, use = "run" }: Reach = {}): void {
    // A computed import is never the user's, so imports are followed as a build would. Python sees to that itself.
    if (this.phase !== "install" && languageByName(path) !== "python") {
      this.#with({ phase: "install" }).follow(path, why, { cwd, language, use: "compile" });
      if (use === "compile") return;
    }
    this.installed(path, why);
    for (const place of placesOf(this.tree, path)) {
      const by = place.doubt ? this.doubtful("spelling") : this;
      if (!place.passed)
        by.start({ kind: "load", path: place.path, named: path, cwd, language, use }, through(place, why));
    }
  }

  /** Runs a shell line, or a program with its arguments. */
  spawn(command: string | readonly string[], cwd: string, why: Why, variables?: Variables): void {
    this.start({ kind: "spawn", command, cwd, variables }, why);
  }

  /** Has work done once for all installs. `key` must name all that it depends on, but for the ledger's context. */
  share(key: readonly string[], why: Why, work: (ledger: Ledger, why: Why) => void): void {
    this.start({ kind: "shared", key: key.join("\0"), cwd: this.root, work }, why);
  }

  start(task: Task, why: Why): void {
    const key = keyOfTask(task, this);
    this.tree.spend(key.length >> 5);
    if (this.#isNew(`${this.doubt === undefined}${key}`))
      this.#note({ kind: "start", task, context: this, key, why, doubt: this.doubt });
  }

  copy(transfer: Transfer, why: Why): void {
    this.#recording.copies ??= new Copies(this.tree);
    this.#recording.copies.add(transfer);
    this.#note({ kind: "copy", ...transfer, context: this, why, doubt: this.doubt });
  }

  /** Whatever any code of the install copies to this place is used there. Tells whether this task has copied any. */
  useCopy(use: CopyUse, why: Why): boolean {
    if (this.firstTime("use copy", use.place, use.role, use.cwd))
      this.#note({ kind: "useCopy", ...use, context: this, why, doubt: this.doubt });
    return this.#recording.copies?.has(use.place) === true;
  }

  /** For a result that is written to a place which is not packed: the work counts only if other code takes it from there. */
  ifWanted(place: string, key: readonly string[], why: Why, work: (ledger: Ledger, why: Why) => void): void {
    const task = { kind: "shared", key: key.join("\0"), cwd: this.root, work } as const;
    this.#note({ kind: "ifWanted", place, task, context: this, why, doubt: this.doubt });
  }

  wants(place: string, why: Why): void {
    if (this.#isNew(`wants ${place}`)) this.#note({ kind: "wants", place, why, doubt: this.doubt });
  }

  fact(fact: Fact, why: Why): void {
    if (this.firstTime(fact)) this.#note({ kind: "fact", fact, context: this, why, doubt: this.doubt });
  }

  /** Whether this task comes to a piece of work for the first time. Scripts can start each other in a circle. */
  firstTime(...work: string[]): boolean {
    const key = [this.root, this.phase, this.doubt === undefined, ...work].join("\0");
    this.tree.spend(1 + (key.length >> 5));
    return this.#isNew(key);
  }

  /** For code that may or may not be run. */
  doubtful(cause: DoubtCause = "possible"): Ledger {
    const isTold = this.doubt !== undefined && (this.doubt !== "possible" || cause === "possible");
    return isTold ? this : new Ledger(this.tree, this, this.#recording, cause);
  }

  /** For a program that people run from a clone. */
  atRuntime(): Ledger {
    return this.phase === "install" ? this.#with({ phase: "use" }) : this;
  }

  /** For a server that is started in a clone. */
  launched(): Ledger {
    return this.#with({ phase: "serve" });
  }

  get isLaunched(): boolean {
    return this.phase === "serve";
  }

  get follower(): Follower {
    return this.#recording.follower;
  }

  /** For another package that this one builds. */
  rootedAt(root: string): Ledger {
    return this.#with({ root });
  }

  #with({ root = this.root, phase = this.phase }: Partial<Context>): Ledger {
    return new Ledger(this.tree, { root, phase }, this.#recording, this.doubt);
  }

  #isNew(key: string | number): boolean {
    const { seen } = this.#recording;
    return seen.size < seen.add(key).size;
  }

  #note(effect: Effect): void {
    this.#recording.effects.push(effect);
    this.tree.spend(EFFECT_COST);
  }

  #takeFile(index: number, why: Why, doubt = this.doubt): void {
    if (this.#isNew(doubt ? -1 - index : index)) this.#note({ kind: "take", start: index, end: index + 1, why, doubt });
  }

  /** A folder's links lead to further places. A list and not recursion, since they can form a long chain. */
  #takePlaces(named: string, first: Why): void {
    const { tree } = this;
    const pending = [{ path: named, from: first, inherited: this.doubt }];
    for (const { path, from, inherited } of pending) {
      for (const place of placesOf(tree, path)) {
        const doubt = inherited ?? (place.doubt === undefined ? undefined : "spelling");
        const why = through(place, from);
        const index = tree.indexOf(place.path);
        if (index >= 0) this.#takeFile(index, why, doubt);
        else if (this.#isNew(`${doubt === undefined}/${place.path}`)) {
          const [start, end] = tree.rangeUnder(place.path);
          this.#note({ kind: "take", start, end, why, doubt });
          for (const link of tree.symlinks.length === 0 || place.path === ROOT ? [] : tree.filesUnder(place.path))
            if (tree.unusual.get(link) === "symlink") pending.push({ path: link, from: why, inherited: doubt });
        }
      }
    }
  }
}

/** Tasks with one key have the same effects. */
export function keyOfTask(task: Task, { root, phase }: Context): string {
  const own =
    task.kind === "load"
      ? ["load", task.path, task.named, task.cwd, task.language, task.use].join("\0")
      : JSON.stringify(task);
  return `${root}\0${phase}\0${own}`;
}

function through({ link, doubt }: Place, why: Why): Why {
  const linked = link === undefined ? why : { rule: "link", file: link, from: why };
  return doubt === undefined ? linked : { rule: doubt, from: linked };
}
