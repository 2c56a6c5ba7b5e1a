import { ancestorsOf, childOf, isWithin, nameOf, relativeTo } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { realKind } from "../../tree/real-kind.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";
import { type Document, type Setting, settingOf, stepAt, stringsOf } from "./manifest.js";
import { compileSelector, isExotic, type Selector } from "./patterns.js";

const NEVER_BUILT = ["tests", "benches", "examples"];
const READMES = ["README.md", "README.txt", "README"];

/** Which files `cargo package` takes, from a clone or from an export. Git's ignore rules prove nothing: tracked files ship. */
export class Contents {
  readonly #tree: Tree;
  readonly #manifest: Document;
  readonly #key: "include" | "exclude";
  readonly #setting: Setting;
  readonly #exotic: string | undefined;
  readonly #selects: Selector;
  readonly #steps = new Map<string, Step>();

  constructor(tree: Tree, manifest: Document) {
    this.#tree = tree;
    this.#manifest = manifest;
    this.#key = stringsOf(settingOf(tree, manifest, "include").value).length > 0 ? "include" : "exclude";
    this.#setting = settingOf(tree, manifest, this.#key);
    const patterns = stringsOf(this.#setting.value);
    this.#exotic = patterns.find(isExotic);
    this.#selects = compileSelector(this.#exotic === undefined ? patterns : patterns.filter((each) => !isExotic(each)));
  }

  /** Marks the crate's files, less those that no install builds, and returns them. */
  mark(from: Why | undefined, ledger: Ledger): string[] {
    const { root, file } = this.#manifest;
    const packed = { rule: "cargo packs it", file, from };
    const marked: string[] = [];
    const folders = [root];
    for (const folder of folders) {
      for (const path of this.#tree.children(folder)) {
        if (folder === root && NEVER_BUILT.includes(nameOf(path)) && this.#isFolder(path)) continue;
        if (this.#tree.kind(path) === "folder") {
          if (!this.#isCrate(path)) folders.push(path);
          continue;
        }
        const doubt = this.#doubtAbout(path);
        if (doubt) ledger.unknown(path, { ...doubt, from });
        else if (this.#isSelected(path))
          ledger.installed(path, this.#key === "include" ? this.#included(path, from) : packed);
        else continue;
        marked.push(path);
      }
    }
    this.#markNamedFiles(from, ledger);
    return marked;
  }

  leavesOut(path: string): Step {
    const { root, file } = this.#manifest;
    const nested = ancestorsOf(path).find(
      (folder) => folder !== root && isWithin(root, folder) && this.#isCrate(folder),
    );
    const top = NEVER_BUILT.find((name) => isWithin(childOf(root, name), path));
    if (top) return this.#step(`an install does not build ${top}/, and no compiled code names it`, () => ({ file }));
    if (nested) return this.#step(`cargo does not pack ${nested}, which is another crate`, () => ({ file }));
    const pattern = this.#key === "exclude" ? this.#selects(relativeTo(root, path)) : undefined;
    const rule = pattern === undefined ? `${this.#key} does not take it` : `exclude ${JSON.stringify(pattern)}`;
    return this.#step(rule, () => stepAt(this.#setting.source, rule, pattern ?? this.#key));
  }

  #isSelected(path: string): boolean {
    return (this.#selects(relativeTo(this.#manifest.root, path)) !== undefined) === (this.#key === "include");
  }

  #included(path: string, from: Why | undefined): Why {
    const pattern = this.#selects(relativeTo(this.#manifest.root, path)) ?? "";
    const rule = `include ${JSON.stringify(pattern)}`;
    const step = this.#step(rule, () => stepAt(this.#setting.source, rule, pattern));
    return from ? { ...step, from } : step;
  }

  #doubtAbout(path: string): Step | undefined {
    const { root, file } = this.#manifest;
    const selected = this.#isSelected(path);
    // A pattern that is not modelled matters only where it could turn the answer.
    const widens = (each: string): boolean => isExotic(each) && each.startsWith("!") === (this.#key === "exclude");
    const pattern = this.#exotic === undefined || selected ? undefined : stringsOf(this.#setting.value).find(widens);
    if (pattern !== undefined) {
      const rule = `the pattern ${JSON.stringify(pattern)} is not modelled`;
      return this.#step(rule, () => stepAt(this.#setting.source, rule, this.#key));
    }
    if (selected && isWithin(childOf(root, "target"), path))
      return this.#step("cargo packs target/ only where Git tracks it", () => ({ file }));
    if (selected || !this.#isFolder(path) || !this.#selectsBelow(path)) return undefined;
    return this.#step("cargo packs some files of this linked folder", () => ({ file }));
  }

  /** Patterns see the files of a linked folder under the link's name. */
  #selectsBelow(link: string): boolean {
    const real = this.#tree.realPath(link) as string;
    return this.#tree
      .filesUnder(real)
      .some((path) => this.#isFolder(path) || this.#isSelected(childOf(link, relativeTo(real, path))));
  }

  #markNamedFiles(from: Why | undefined, ledger: Ledger): void {
    const { root, file } = this.#manifest;
    for (const name of ["Cargo.toml", "Cargo.lock"])
      ledger.installed(childOf(root, name), { rule: "cargo always packs it", file, from });
    for (const key of ["readme", "license-file"]) {
      const { value, source } = settingOf(this.#tree, this.#manifest, key);
      const names = key === "readme" && (value === undefined || value === true) ? READMES : stringsOf(value);
      for (const path of names.flatMap((name) => [
        ...openedPaths(this.#tree, source.root, name),
        ...openedPaths(this.#tree, root, name),
      ])) {
        if (this.#isFolder(path)) continue;
        const why = stepAt(source, key, key, from);
        ledger.installed(path, why);
        // One from outside is packed under its bare name, so the crate's list cannot tell it from a namesake.
        const namesake = childOf(root, nameOf(path));
        if (!isWithin(root, path) && !this.#isFolder(namesake)) ledger.unknown(namesake, why);
      }
    }
  }

  #isCrate(folder: string): boolean {
    return this.#tree.kind(childOf(folder, "Cargo.toml")) === "file";
  }

  #isFolder(path: string): boolean {
    return realKind(this.#tree, path) === "folder";
  }

  #step(rule: string, place: () => Omit<Step, "rule">): Step {
    return remember(this.#steps, rule, () => ({ ...place(), rule }));
  }
}
