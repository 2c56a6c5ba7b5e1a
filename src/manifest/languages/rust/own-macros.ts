import { TooCostly } from "../../tree/budget.js";
import { remember } from "../../tree/remember.js";
import { insideMacro } from "./constant-text.js";
import type { SourceFile } from "./modules.js";
import type { Environment } from "./path-text.js";
import type { Reference, Scan } from "./scan.js";
import type { Token } from "./tokens.js";

const MAX_EXPANSIONS = 200_000;

interface Use<File> {
  readonly user: File;
  /** Undefined where they are not seen. */
  readonly operands?: readonly Token[];
}

interface Macro<File> {
  readonly references: { readonly reference: Reference; readonly definer: File; handled: number }[];
  readonly uses: Use<File>[];
  /** The macros that its rules use. */
  readonly calls: Set<string>;
}

interface Expansion<File> {
  readonly reference: Reference;
  readonly definer: File;
  readonly user: File;
  readonly environment: Environment;
}

/** Pairs each reference inside a crate's `macro_rules!` macros with the places where the macro is used. */
export class OwnMacros<File extends SourceFile> {
  readonly #macros = new Map<string, Macro<File>>();
  #expansions = 0;

  add(file: File, scan: Scan): void {
    for (const name of scan.exportedMacros) this.#named(name).uses.push({ user: file });
    for (const reference of scan.references) {
      const around = reference.rule === undefined ? undefined : this.#named(reference.rule);
      around?.references.push({ reference, definer: file, handled: 0 });
      if (reference.kind !== "macro") continue;
      if (around) around.calls.add(reference.name);
      else this.#named(reference.name).uses.push({ user: file, operands: reference.operands });
    }
  }

  /** The pairs that have not been handed out yet. */
  takeExpansions(environment: Environment): Expansion<File>[] {
    this.#passOnUses();
    const expansions: Expansion<File>[] = [];
    for (const { references, uses } of this.#macros.values()) {
      for (const entry of references) {
        // A macro can be used in ways that are not seen, such as under another name.
        if (uses.length === 0) uses.push({ user: entry.definer });
        this.#spend(uses.length - entry.handled);
        for (const { user, operands } of uses.slice(entry.handled)) {
          expansions.push({ ...entry, user, environment: operands ? insideMacro(operands, environment) : environment });
        }
        entry.handled = uses.length;
      }
    }
    return expansions;
  }

  /** A macro that another's rules use is expanded wherever that other is. */
  #passOnUses(): void {
    for (const macro of this.#macros.values()) {
      const reached = new Set(macro.calls);
      for (const name of reached) for (const next of this.#macros.get(name)?.calls ?? []) reached.add(next);
      const users = new Set(macro.uses.map(({ user }) => user));
      this.#spend(reached.size * users.size);
      for (const { references, uses } of [...reached].flatMap((name) => this.#macros.get(name) ?? [])) {
        if (references.length === 0) continue;
        const known = new Set(uses.filter(({ operands }) => !operands).map(({ user }) => user));
        for (const user of users) if (!known.has(user)) uses.push({ user });
      }
    }
  }

  #spend(count: number): void {
    this.#expansions += count;
    if (this.#expansions > MAX_EXPANSIONS) throw new TooCostly("its macros expand in too many ways");
  }

  #named(name: string): Macro<File> {
    return remember(this.#macros, name, () => ({ references: [], uses: [], calls: new Set<string>() }));
  }
}
