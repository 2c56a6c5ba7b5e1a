import { nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { realKind } from "../../tree/real-kind.js";
import { perFile } from "../../tree/tree.js";
import { READS_ITS_OPERAND } from "./embedding.js";
import { followInvocation } from "./invocations.js";
import { moduleSpellings, type SourceFile } from "./modules.js";
import { OwnMacros } from "./own-macros.js";
import type { Environment } from "./path-text.js";
import { pathsOf, type Reached } from "./reach.js";
import { type Reference, type Scan, scanRust } from "./scan.js";
import { tokenizeFile } from "./tokens.js";

export interface CrateSettings {
  readonly root: string;
  readonly environment: Environment;
}

interface Unit extends SourceFile {
  readonly why: Why;
  readonly certain: boolean;
  /** It is compiled only under `cfg(test)`. */
  readonly forTests?: boolean;
}

/** Marks what the compiler reads for one crate, under every configuration. What only tests read is in doubt. */
export class Compilation {
  /** The source files reached so far, less the tests'. */
  readonly sources = new Set<string>();
  readonly #forTests = new Set<string>();
  readonly #crate: CrateSettings;
  readonly #ledger: Ledger;
  readonly #seen = new Set<string>();
  readonly #pending: Unit[] = [];
  readonly #macros = new OwnMacros<Unit>();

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

  /** Whether a `mod` line names the file, if only for tests. */
  declares(path: string): boolean {
    return this.sources.has(path) || this.#forTests.has(path);
  }

  /** Resolves the paths in the crate's own macros, where they are used. Call it last. */
  expandMacros(): void {
    // An expansion may declare modules that define or use more.
    while (this.#expandOnce()) this.#drain();
  }

  #expandOnce(): boolean {
    const expansions = this.#macros.takeExpansions(this.#crate.environment);
    for (const { reference, definer, user, environment } of expansions) {
      this.#resolve(reference, { ...user, why: definer.why, certain: false }, definer.path, environment);
    }
    return expansions.length > 0;
  }

  #enqueue(unit: Unit): void {
    const key = `${unit.path}\0${unit.moduleFolder}\0${unit.forTests === true}`;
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
    const scan = scanOf(ledger.tree, path);
    (unit.forTests ? this.#forTests : this.sources).add(path);
    this.#macros.add(unit, scan);
    for (const reference of scan.references) {
      if (reference.rule === undefined) this.#resolve(reference, unit, path, this.#crate.environment);
    }
  }

  #resolve(reference: Reference, unit: Unit, file: string, environment: Environment): void {
    const forTests = unit.forTests || reference.testOnly;
    const why = {
      rule: ruleOf(reference) + (reference.testOnly ? ", for tests" : ""),
      file,
      line: reference.line,
      from: unit.why,
    };
    const next = { ...unit, why, forTests, certain: unit.certain && !forTests };
    if (reference.kind === "module") this.#module(reference, next, environment);
    // Tests hand many paths to macros that only open them when the test runs.
    else if (!forTests || embeds(reference)) this.#invocation(reference, next, environment);
  }

  #module({ module, parents }: Reference & { kind: "module" }, unit: Unit, environment: Environment): void {
    const { root } = this.#crate;
    for (const { text, byName } of moduleSpellings(module, parents, unit, environment)) {
      for (const reached of pathsOf(text, ROOT, root, true, this.#ledger)) {
        const flat = byName && nameOf(reached.path) !== "mod.rs";
        const moduleFolder = flat ? reached.path.replace(/\.rs$/, "") : parentOf(reached.path);
        this.#addSource(reached, { ...unit, moduleFolder });
      }
    }
  }

  #invocation(
    { name, operands }: Reference & { kind: "macro" | "attribute" },
    unit: Unit,
    environment: Environment,
  ): void {
    const { root: crate } = this.#crate;
    const ledger = unit.certain ? this.#ledger : this.#ledger.doubtful();
    const invocation = { name, operands, folder: parentOf(unit.path), crate, environment };
    for (const reached of followInvocation(invocation, unit.path, unit.why, ledger)) {
      this.#addSource(reached, { ...unit, moduleFolder: parentOf(reached.path) });
    }
  }

  /** A folder stands for a name that is not known, so each Rust file in it may be the one. */
  #addSource({ path, certain }: Reached, unit: Unit): void {
    const { tree } = this.#ledger;
    if (realKind(tree, path) !== "folder") {
      this.#enqueue({ ...unit, path, certain: certain && unit.certain });
      return;
    }
    this.#ledger.unknown(path, unit.why);
    if (this.#seen.has(`folder${unit.forTests === true}${path}`)) return;
    this.#seen.add(`folder${unit.forTests === true}${path}`);
    for (const file of tree.filesUnder(path).filter((each) => each.endsWith(".rs"))) {
      this.#enqueue({ ...unit, path: file, moduleFolder: parentOf(file), certain: false });
    }
  }
}

function embeds({ kind, name }: Reference & { kind: "macro" | "attribute" }): boolean {
  return READS_ITS_OPERAND.test(name) || (kind === "macro" && name === "include");
}

function ruleOf(reference: Reference): string {
  if (reference.kind === "module") return reference.module.paths.length > 0 ? "#[path] mod" : "mod";
  const written = reference.kind === "macro" ? `${reference.name}!` : `#[${reference.name}]`;
  return embeds(reference) ? written : `${written}, which may open the paths that it is given`;
}

const scanOf = perFile((tree, path: string): Scan => scanRust(tokenizeFile(tree, path)));
