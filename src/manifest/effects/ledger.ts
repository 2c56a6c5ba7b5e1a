import type { FileTree } from "../../artifact/file-tree.js";
import { isWithin, parentOf } from "../../artifact/paths.js";
import { messageOf } from "../../domain/errors.js";
import type { FolderNames } from "../../domain/manifest.js";
import { FINDERS } from "../followers.js";
import type { Ledger, Reach, Why } from "../routes/route.js";
import { extensionOf, languageByName, languageOf } from "../tree/language.js";
import { type Place, placesOf } from "../tree/places.js";
import { Twins } from "../tree/twins.js";
import { type Author, type Marked, Marks } from "../walk/marks.js";

/** Scripts that start each other from ever new working folders would be read without end. */
const MAX_READS_OF_A_FILE = 64;

/** What all the ledgers of one tree share. */
export class Books {
  readonly tree: FileTree;
  readonly folders: FolderNames;
  readonly marks: Marks;
  readonly twins: Twins;
  readonly #links: ReadonlySet<string>;
  /** A queue and not recursion, so that a long chain of references cannot overflow the stack. */
  readonly #pending: (() => void)[] = [];

  constructor(tree: FileTree, folders: FolderNames) {
    this.tree = tree;
    this.folders = folders;
    this.marks = new Marks(tree);
    this.#links = new Set(tree.symlinks);
    this.twins = new Twins(tree);
  }

  /** Does `work` and all that follows from it. Should it fail, `root` is unknown. */
  record(author: Author, root: string, work: (ledger: Ledger) => void): void {
    const ledger = new TargetLedger({ books: this, author, reads: new Map() }, { root, atMost: "installed" });
    this.later(() => orUnknown(ledger, [root], undefined, () => work(ledger)));
    for (const task of this.#pending) task();
    this.#pending.length = 0;
  }

  linksUnder(folder: string): string[] {
    return this.#links.size === 0 ? [] : this.tree.filesUnder(folder).filter((path) => this.#links.has(path));
  }

  later(task: () => void): void {
    this.#pending.push(task);
  }
}

interface Account {
  readonly books: Books;
  readonly author: Author;
  /** For each file or folder, the ways in which it has been followed. */
  readonly reads: Map<string, Set<string>>;
}

interface Stance {
  readonly root: string;
  readonly atMost: Marked;
  readonly runtime?: boolean;
  readonly launched?: boolean;
  readonly anchored?: boolean;
}

class TargetLedger implements Ledger {
  readonly tree: FileTree;
  readonly folders: FolderNames;
  readonly root: string;
  readonly #account: Account;
  readonly #stance: Stance;
  #doubtful: TargetLedger | undefined;
  #anchored: TargetLedger | undefined;

  constructor(account: Account, stance: Stance) {
    this.tree = account.books.tree;
    this.folders = account.books.folders;
    this.root = stance.root;
    this.#account = account;
    this.#stance = stance;
  }

  installed(path: string, why: Why): void {
    this.#mark(path, this.#stance.atMost, why);
  }

  unknown(path: string, why: Why): void {
    this.#mark(path, "unknown", why);
  }

  follow(path: string, why: Why, how: Reach = {}): void {
    // The paths in the code that is followed have starts of their own.
    if (this.#stance.anchored) {
      this.installed(path, why);
      this.#with({ anchored: false }).follow(path, why, how);
      return;
    }
    // Imports that cannot be followed, and code that cannot be read, stay in doubt.
    if (this.#stance.runtime)
      this.#with({ runtime: false, launched: false }).follow(path, why, { ...how, use: "compile" });
    this.installed(path, why);
    for (const place of placesOf(this.tree, this.#account.books.twins, path)) {
      if (!place.passed) (place.doubt ? this.doubtful() : this).#queue(place.path, path, through(place, why), how);
    }
  }

  doubtful(): TargetLedger {
    if (this.#stance.atMost === "unknown") return this;
    this.#doubtful ??= this.#with({ atMost: "unknown" });
    return this.#doubtful;
  }

  rootedAt(root: string): Ledger {
    return this.#with({ root });
  }

  atRuntime(): Ledger {
    return this.#with({ runtime: true });
  }

  launched(): Ledger {
    return this.#with({ runtime: true, launched: true });
  }

  get isLaunched(): boolean {
    return this.#stance.launched === true;
  }

  anchored(): Ledger {
    if (!this.isLaunched || this.#stance.anchored) return this;
    this.#anchored ??= this.#with({ anchored: true });
    return this.#anchored;
  }

  #with(change: Partial<Stance>): TargetLedger {
    return new TargetLedger(this.#account, { ...this.#stance, ...change });
  }

  #mark(path: string, status: Marked, why: Why): void {
    const { books, author } = this.#account;
    if (this.#stance.runtime && !this.#stance.anchored && status === "unknown" && isWithin(path, this.root)) return;
    const index = this.tree.indexOf(path);
    // The usual case. Twins of plain files are found in one pass at the end.
    if (index >= 0 && this.tree.linkTarget(path) === undefined) books.marks.markFile(index, status, author, why);
    else for (const place of placesOf(this.tree, books.twins, path)) this.#markPlace(place, status, why);
  }

  #markPlace(place: Place, wanted: Marked, cause: Why): void {
    const { books, author } = this.#account;
    const status = place.doubt ? "unknown" : wanted;
    const why = through(place, cause);
    const index = this.tree.indexOf(place.path);
    if (index >= 0) books.marks.markFile(index, status, author, why);
    else if (books.marks.markFolder(place.path, status, author, why)) {
      for (const link of books.linksUnder(place.path)) books.later(() => this.#mark(link, status, why));
    }
  }

  /** `named` is the path before links were followed. */
  #queue(path: string, named: string, why: Why, how: Reach): void {
    const { books, reads } = this.#account;
    const ways = reads.get(path) ?? new Set();
    const way = [
      this.root,
      how.cwd ?? this.root,
      how.language,
      how.use ?? "run",
      this.#stance.runtime,
      this.isLaunched,
      extensionOf(named),
    ].join("\0");
    if (ways.has(`installed${way}`) || ways.has(this.#stance.atMost + way)) return;
    if (ways.size >= MAX_READS_OF_A_FILE) {
      this.unknown(this.root, { rule: "is reached in too many ways to follow", file: path, from: why });
      return;
    }
    reads.set(path, ways.add(this.#stance.atMost + way));
    books.later(() => orUnknown(this, [this.root, parentOf(path)], why, () => this.#read(path, named, why, how)));
  }

  #read(path: string, named: string, why: Why, how: Reach): void {
    const kind = this.tree.kind(path);
    if (kind === "folder") {
      for (const file of this.tree.filesUnder(path)) this.follow(file, why, how);
      return;
    }
    const script = kind === "file" && (how.language ?? languageByName(named) ?? languageOf(this.tree, path));
    if (!script) return;
    const text = this.tree.text(path);
    if (text === undefined) throw new Error(`${path} is too large to read`);
    const language = script === "other" ? "shell" : script;
    FINDERS[script]({ path, text, why, language, cwd: how.cwd ?? this.root, use: how.use ?? "run" }, this);
  }
}

function through({ link, doubt }: Place, why: Why): Why {
  const linked = link === undefined ? why : { rule: "link", file: link, from: why };
  return doubt === undefined ? linked : { rule: doubt, from: linked };
}

function orUnknown(ledger: Ledger, folders: readonly string[], from: Why | undefined, work: () => void): void {
  try {
    work();
  } catch (error) {
    const why = { rule: `could not be followed: ${messageOf(error)}`, from };
    for (const folder of folders) ledger.unknown(folder, why);
  }
}
