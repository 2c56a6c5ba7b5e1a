import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import { remember } from "../../remember.js";
import type { Ledger, Why } from "../../route.js";
import { followIncludes } from "../c/index.js";
import { realKind, sourceText } from "../c/paths.js";
import { markSourcesOfOutput } from "../go/generated.js";
import { constantTexts, stringsIn } from "./constant-text.js";
import { pathsGivenTo } from "./embedding.js";
import { ANY, absolute, type Environment, joinText } from "./path-text.js";
import { mark, pathsOf, type Reached } from "./reach.js";
import { type ModuleName, type Reference, type Scan, scanRust } from "./scan.js";
import { tokenize } from "./tokens.js";

export interface CrateSettings {
  readonly root: string;
  readonly environment: Environment;
  /** Set when something turns `cfg(test)` on for ordinary builds. */
  readonly withTests: boolean;
}

interface Unit {
  /** As the compiler spells it: the last name may be a link. */
  readonly path: string;
  /** Where its modules lie: its own folder, or for `a.rs` reached as `mod a`, the folder `a`. */
  readonly moduleFolder: string;
  readonly why: Why;
  readonly certain: boolean;
}

const MAX_MODULE_FOLDERS = 64;
const scansByTree = new WeakMap<FileTree, Map<string, Scan>>();

/** Marks what the compiler reads for one crate, under every configuration but a test's. */
export class Compilation {
  /** The source files reached so far. */
  readonly sources = new Set<string>();
  /** Those that only a test's build declares. */
  readonly testSources = new Set<string>();
  readonly #crate: CrateSettings;
  readonly #ledger: Ledger;
  readonly #seen = new Set<string>();
  readonly #pending: Unit[] = [];
  readonly #scanned: [Unit, Scan][] = [];
  readonly #inRules: [Unit, Reference][] = [];

  constructor(crate: CrateSettings, ledger: Ledger) {
    this.#crate = crate;
    this.#ledger = ledger;
  }

  addRoot(path: string, why: Why, certain = true): void {
    this.#enqueue({ path, moduleFolder: parentOf(path), why, certain });
    this.#drain();
  }

  /** For a file that may be either a root or a module. */
  addFile(path: string, why: Why, certain: boolean): void {
    this.#enqueue({ path, moduleFolder: path.replace(/\.rs$/, ""), why, certain });
    this.addRoot(path, why, certain);
  }

  /** Resolves the paths in the crate's own macros from each file that uses one. Call it last. */
  expandMacros(): void {
    const defined = new Set(this.#scanned.flatMap(([, scan]) => [...scan.definedMacros]));
    const places = new Set<string>();
    for (const [user, scan] of this.#inRules.length > 0 ? this.#scanned : []) {
      if (places.has(user.moduleFolder) || ![...scan.usedMacros].some((name) => defined.has(name))) continue;
      places.add(user.moduleFolder);
      for (const [unit, reference] of this.#inRules)
        this.#resolve(reference, { ...user, why: unit.why, certain: false }, unit.path);
      this.#drain();
    }
  }

  #enqueue(unit: Unit): void {
    const key = `${unit.path}\0${unit.moduleFolder}`;
    if (this.#seen.has(`true${key}`) || this.#seen.has(unit.certain + key)) return;
    this.#seen.add(unit.certain + key);
    this.#pending.push(unit);
  }

  #drain(): void {
    for (const unit of this.#pending) this.#compile(unit);
    this.#pending.length = 0;
  }

  #compile(unit: Unit): void {
    const { path, why } = unit;
    const ledger = unit.certain ? this.#ledger : this.#ledger.doubtful();
    if (realKind(ledger.tree, path) !== "file") {
      // The ledger looks for the name in another letter case.
      if (!ledger.tree.kind(path))
        ledger.follow(path, why, { cwd: this.#crate.root, language: "rust", use: "compile" });
      return;
    }
    ledger.installed(path, why);
    const scan = this.#scan(path, why);
    if (scan === undefined) return;
    this.sources.add(path);
    this.#scanned.push([unit, scan]);
    for (const reference of scan.references) {
      if (reference.inRule && !reference.testOnly && !this.#seen.has(`rules${path}`))
        this.#inRules.push([unit, reference]);
      this.#resolve(reference, unit, path);
    }
    this.#seen.add(`rules${path}`);
  }

  #scan(path: string, why: Why): Scan | undefined {
    const { withTests } = this.#crate;
    const scans = remember(scansByTree, this.#ledger.tree, () => new Map<string, Scan>());
    try {
      return remember(scans, withTests + path, () =>
        scanRust(tokenize(sourceText(path, why, this.#ledger) ?? ""), withTests),
      );
    } catch (error) {
      this.#ledger.unknown(ROOT, { rule: `could include anything: ${messageOf(error)}`, file: path, from: why });
      return undefined;
    }
  }

  #resolve(reference: Reference, unit: Unit, file: string): void {
    const rule =
      reference.kind === "module" ? "mod" : reference.kind === "macro" ? `${reference.name}!` : `#[${reference.name}]`;
    const next = { ...unit, why: { rule, file, line: reference.line, from: unit.why } };
    if (reference.kind === "module") this.#module(reference, next);
    else if (!reference.testOnly) this.#invocation(reference, next);
  }

  #module({ module, parents, testOnly }: Reference & { kind: "module" }, unit: Unit): void {
    let bases = [{ forPath: absolute(parentOf(unit.path)), forName: absolute(unit.moduleFolder) }];
    for (const parent of parents) {
      const folders = bases.flatMap((base) => this.#spellings(parent, base, [""]));
      if (folders.length > MAX_MODULE_FOLDERS) throw new Error(`${unit.path} relocates its modules in too many ways`);
      bases = folders.map(({ text }) => ({ forPath: text, forName: text }));
    }
    for (const { text, byName } of bases.flatMap((base) => this.#spellings(module, base, [".rs", "/mod.rs"]))) {
      for (const reached of this.#pathsOf(text, ROOT)) {
        const flat = byName && nameOf(reached.path) !== "mod.rs";
        const moduleFolder = flat ? reached.path.replace(/\.rs$/, "") : parentOf(reached.path);
        if (testOnly) this.testSources.add(reached.path).add(flat || byName ? childOf(moduleFolder, "") : reached.path);
        else this.#addSource(reached, { ...unit, moduleFolder });
      }
    }
  }

  #spellings(
    module: ModuleName,
    base: { forPath: string; forName: string },
    endings: string[],
  ): { text: string; byName: boolean }[] {
    const relocated = module.paths.flatMap((path) => constantTexts(path, this.#crate.environment));
    const named = module.relocated ? [] : endings.map((ending) => (module.name ?? ANY) + ending);
    return [
      ...relocated.map((text) => ({ text: joinText(base.forPath, text), byName: false })),
      ...named.map((text) => ({ text: joinText(base.forName, text), byName: true })),
    ];
  }

  #invocation({ name, operands }: Reference & { kind: "macro" | "attribute" }, unit: Unit): void {
    const { root: crate, environment } = this.#crate;
    const ledger = unit.certain ? this.#ledger : this.#ledger.doubtful();
    const folder = parentOf(unit.path);
    if (
      /^include(_str|_bytes)?$/.test(name) &&
      !operands.some((token) => token.kind === "sign" && token.text === "=")
    ) {
      const operand = operands.at(-1)?.text === "," ? operands.slice(0, -1) : operands;
      for (const reached of constantTexts(operand, environment).flatMap((text) => this.#pathsOf(text, folder))) {
        if (name === "include") this.#addSource(reached, { ...unit, moduleFolder: parentOf(reached.path) });
        else this.#embed(reached, unit.why, ledger);
      }
    } else if (/^(cpp|(global_|naked_)?asm)$/.test(name)) {
      const code = stringsIn(operands, environment).flatMap((text) => (name === "cpp" ? `#include "${text}"` : text));
      followIncludes(code.join("\n"), { path: unit.path, cwd: crate, why: unit.why }, ledger);
    } else {
      for (const reached of pathsGivenTo({ name, operands, folder, crate, environment }, ledger)) {
        if (reached.path.endsWith(".rs")) this.#addSource(reached, { ...unit, moduleFolder: parentOf(reached.path) });
        else this.#embed(reached, unit.why, ledger);
      }
    }
  }

  #embed(reached: Reached, why: Why, ledger: Ledger): void {
    mark(reached, why, ledger);
    if (!reached.certain) return;
    const { tree } = ledger;
    const real = tree.realPath(reached.path);
    const files = real === undefined ? [] : tree.kind(real) === "folder" ? tree.filesUnder(real) : [real];
    markSourcesOfOutput({ base: reached.path, files }, this.#crate.root, [], why, ledger);
  }

  /** A folder stands for a name that is not known, so each Rust file in it may be the one. */
  #addSource({ path, certain }: Reached, unit: Unit): void {
    const { tree } = this.#ledger;
    if (realKind(tree, path) !== "folder") {
      this.#enqueue({ ...unit, path, certain: certain && unit.certain });
      return;
    }
    this.#ledger.unknown(path, unit.why);
    if (this.#seen.has(`folder${path}`)) return;
    this.#seen.add(`folder${path}`);
    for (const file of tree.filesUnder(path).filter((each) => each.endsWith(".rs"))) {
      this.#enqueue({ path: file, moduleFolder: parentOf(file), why: unit.why, certain: false });
    }
  }

  #pathsOf(text: string, folder: string): Reached[] {
    return pathsOf(text, folder, this.#crate.root, true, this.#ledger);
  }
}
