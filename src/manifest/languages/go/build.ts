import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, nameOf } from "../../../artifact/paths.js";
import { markSourcesOfOutput } from "../../effects/generated/index.js";
import { realKind, sourceText } from "../../effects/opened-paths.js";
import type { Ledger, Why } from "../../routes/route.js";
import { remember } from "../../tree/remember.js";
import { followNative, NATIVE_SOURCE } from "../c/index.js";
import { followPreamble } from "./cgo.js";
import { markEmbed } from "./embeds.js";
import { type GoModule, moduleAround, resolveImport, resolveUnrequired } from "./modules.js";
import { type GoSource, parseGo } from "./source.js";

const sourcesByTree = new WeakMap<FileTree, Map<string, GoSource>>();

/** Whether each folder was marked only in doubt. Builds that resolve imports alike can share it. */
export type Built = Map<string, boolean>;

interface Pending {
  readonly folder: string;
  readonly why: Why;
  readonly doubtful: boolean;
}

/** Marks what compiling packages of one main module takes, on every platform and with every tag. */
export class GoBuild {
  readonly #module: GoModule | undefined;
  readonly #ledger: Ledger;
  readonly #built: Built;
  readonly #pending: Pending[] = [];

  constructor(module: GoModule | undefined, ledger: Ledger, built: Built = new Map()) {
    this.#built = built;
    this.#module = module;
    this.#ledger = ledger;
  }

  addPackage(folder: string, why: Why, doubtful = false): void {
    this.#pending.push({ folder, why, doubtful });
    this.#drain();
  }

  /** For files that are compiled without the rest of their folder, as by `go run gen.go`. */
  addFile(path: string, folder: string, why: Why): void {
    this.#compile(path, { folder, why, doubtful: false }, []);
    this.#drain();
  }

  #drain(): void {
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) this.#buildPackage(next);
  }

  #buildPackage({ folder: spelled, why, doubtful }: Pending): void {
    const { tree } = this.#ledger;
    const ledger = doubtful ? this.#ledger.doubtful() : this.#ledger;
    const folder = tree.realPath(spelled);
    // The ledger looks for a folder that is spelled in another letter case, and follows links.
    if (folder !== spelled) ledger.unknown(spelled, why);
    if (folder === undefined || this.#built.get(folder) === false || this.#built.get(folder) === doubtful) return;
    this.#built.set(folder, doubtful);

    const goFiles = goFilesIn(tree, folder);
    const sources = goFiles.map((path) => readGo(path, why, ledger));
    const generators = sources.flatMap((source) => source?.generators ?? []).map(({ text }) => text);
    const inExamples = folder.split("/").some((name) => ledger.folders.examples.includes(name));
    for (const [index, path] of goFiles.entries()) {
      const byHand = { rule: "is compiled only with the tag ignore", file: path, from: why };
      if (!sources[index]?.ignored) this.#compile(path, { folder, why, doubtful }, generators);
      else if (!inExamples || sources[index].packageName !== "main")
        this.#compile(path, { folder, why: byHand, doubtful: true }, generators);
    }
    for (const path of visibleFilesIn(tree, folder)) {
      if (NATIVE_SOURCE.test(path)) followNative(path, why, ledger, folder);
      else if (path.endsWith(".syso") || nameOf(path) === "default.pgo") ledger.installed(path, why);
    }
  }

  #compile(path: string, { folder, why: from, doubtful }: Pending, generators: readonly string[]): void {
    const { tree } = this.#ledger;
    const ledger = doubtful ? this.#ledger.doubtful() : this.#ledger;
    ledger.installed(path, from);
    const source = readGo(path, from, ledger);
    if (source === undefined) return;
    const own = moduleAround(tree, folder);
    // A dependency's imports are resolved by the main module, and by its own where it is published alone.
    const modules = new Set([this.#module, own].filter((module) => module !== undefined));
    for (const { text, line } of source.imports) {
      const why = { rule: "import", file: path, line, from };
      const resolved = [...modules].flatMap((module) => resolveImport(tree, module, text));
      for (const imported of resolved) this.#pending.push({ folder: imported, why, doubtful });
      for (const imported of resolved.length === 0 ? resolveUnrequired(tree, text) : [])
        this.#pending.push({ folder: imported, why, doubtful: true });
    }
    for (const { text, line } of source.embeds) {
      const why = { rule: "go:embed", file: path, line, from };
      markSourcesOfOutput(markEmbed(text, folder, why, ledger), { folder, root: own?.root, generators }, why, ledger);
    }
    if (source.preamble !== "") followPreamble(source.preamble, path, folder, from, ledger);
  }
}

/** The files that select the versions of a module's dependencies. */
export function markModuleFiles({ root, workspace }: GoModule, why: Why, ledger: Ledger): void {
  for (const name of ["go.mod", "go.sum", "vendor/modules.txt"]) ledger.installed(childOf(root, name), why);
  if (workspace === undefined) return;
  for (const name of ["go.work", "go.work.sum", "vendor/modules.txt"]) ledger.installed(childOf(workspace, name), why);
}

/** Go goes by a link's own name, and only the exact suffix makes a test. */
export function goFilesIn(tree: FileTree, folder: string): string[] {
  return visibleFilesIn(tree, folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
}

function visibleFilesIn(tree: FileTree, folder: string): string[] {
  return tree.children(folder).filter((path) => !/^[._]/.test(nameOf(path)) && realKind(tree, path) === "file");
}

export function readGo(path: string, why: Why, ledger: Ledger): GoSource | undefined {
  const sources = remember(sourcesByTree, ledger.tree, () => new Map<string, GoSource>());
  if (!sources.has(path)) {
    const text = sourceText(path, why, ledger);
    if (text !== undefined) sources.set(path, parseGo(text));
  }
  return sources.get(path);
}
