import { isWithin, parentOf } from "../../../../artifact/paths.js";
import type { Why } from "../../../effects/effect.js";
import type { Ledger } from "../../../effects/ledger.js";
import { ANY, eitherOf, TOP } from "../../../effects/text.js";
import { TooCostly } from "../../../tree/budget.js";
import { languageByName, NATIVE_SOURCE } from "../../../tree/language.js";
import { joinText, whereIs } from "../path-text.js";
import { pathsOf, type Reached } from "../reach.js";
import type { Command, RustValue } from "./value.js";

/** A directive that Cargo takes from a build script's output. */
const DIRECTIVE = /^cargo::?([\w-]+)=(.*)/;
const NAMES_NO_PATH = /^(warning|error|rerun-if-env-changed|rustc-check-cfg|rustc-cfg)$/;

const MAX_STEPS = 300_000;
/** In look-ups. */
const STEP_COST = 3;

/** What a running program does to the tree. Nothing is marked until the program has been read to its end. */
export class Effects {
  readonly ledger: Ledger;
  readonly crate: string;
  /** Every working folder that it may have had. */
  readonly folders: Set<string>;
  readonly commands = new Map<Command, Why>();
  /** What it sets with `cargo:rustc-env`. */
  readonly exported = new Map<string, string[]>();
  /** Rust files that it names, which generated code may include. */
  readonly rustFiles = new Map<string, Why>();
  readonly #done = new Set<string>();
  readonly #reached: [Reached, cwd: string, Why][] = [];
  #stepsLeft = MAX_STEPS;

  constructor(crate: string, cwd: string, ledger: Ledger) {
    this.crate = crate;
    this.folders = new Set([cwd]);
    this.ledger = ledger;
  }

  spend(steps: number): void {
    this.#stepsLeft -= steps;
    this.ledger.tree.spend(steps * STEP_COST);
    if (this.#stepsLeft < 0) throw new TooCostly();
  }

  liftLimit(): void {
    this.#stepsLeft = Number.POSITIVE_INFINITY;
  }

  markAll(): void {
    for (const [reached, cwd, why] of this.#reached.splice(0)) this.#mark(reached, cwd, why);
  }

  /** The value is opened, walked or compiled. */
  read(value: RustValue, why: Why): void {
    for (const text of value.texts) if (this.#isNew(`read ${text}`)) this.#reach(text, true, why);
  }

  /** The value goes to code that is not seen, which may open whatever path is in it. */
  escape(value: RustValue, why: Why, folders: Iterable<string> = this.folders): void {
    for (const text of value.texts) {
      if (folders === this.folders && !this.#isNew(`escape ${text}`)) continue;
      for (const path of pathsIn(text)) this.#reach(path, false, why, folders);
    }
  }

  print({ texts }: RustValue, why: Why): void {
    for (const line of texts.flatMap((text) => text.split("\n"))) {
      const [, key = "", operand = ""] = DIRECTIVE.exec(line.trim()) ?? [];
      if (key === "" || NAMES_NO_PATH.test(key)) continue;
      const text = operand.replace(/^\w+=/, "");
      if (key === "rustc-env") {
        const name = operand.split("=")[0] as string;
        this.exported.set(name, eitherOf(this.exported.get(name) ?? [], [text]));
        // Such a folder is a base, to which an include adds the rest.
        const location = whereIs(text, this.crate);
        if (location?.kind === "tree" && !location.open && isWithin(location.path, this.crate)) continue;
      }
      this.escape({ texts: [text] }, { ...why, rule: `cargo:${key}` });
    }
  }

  changeFolder(value: RustValue, why: Why): void {
    for (const text of value.texts) {
      // It may be in a loop, so it is tried again from each folder of the tree that it leads to.
      const starts = new Set(this.folders);
      for (const folder of starts) {
        const location = whereIs(text, folder);
        this.spend(4);
        if (location?.kind !== "tree" || location.open) this.read({ texts: [`${text}/${ANY}`] }, why);
        else {
          this.folders.add(location.path);
          if (this.ledger.tree.kind(location.path)) starts.add(location.path);
        }
      }
    }
  }

  #isNew(task: string): boolean {
    const { size } = this.#done;
    return this.#done.add(this.folders.size + task).size > size;
  }

  #reach(text: string, read: boolean, why: Why, folders: Iterable<string> = this.folders): void {
    for (const cwd of folders) {
      this.spend(4);
      for (const reached of pathsOf(text, cwd, this.crate, read, this.ledger)) {
        if (this.#isNew(`${reached.certain} ${reached.path}`)) this.#reached.push([reached, cwd, why]);
      }
    }
  }

  #mark({ path, certain }: Reached, cwd: string, why: Why): void {
    const { tree } = this.ledger;
    const real = tree.realPath(path) ?? path;
    const doubtful = this.ledger.doubtful();
    if (tree.kind(real) === "folder") {
      this.ledger.computedPath(path, why);
      for (const file of tree.filesUnder(real))
        if (NATIVE_SOURCE.test(file)) doubtful.follow(file, why, { cwd, use: "compile" });
      return;
    }
    const ledger = certain ? this.ledger : doubtful;
    if (languageByName(path) === "rust") {
      ledger.installed(path, why);
      this.rustFiles.set(path, why);
    } else ledger.follow(path, why, { cwd, use: NATIVE_SOURCE.test(path) ? "compile" : "run" });
    // A schema imports its neighbours.
    if (/\.(proto|capnp|fbs|thrift|wit|slint|rc)$/.test(path) && tree.kind(real))
      doubtful.installed(parentOf(real), why);
  }
}

/** The text itself, and the words of a flag, a command line or generated code that look like paths. */
function pathsIn(text: string): string[] {
  const words = text
    .split(/[\s"'`=,;:()<>]+/)
    .map((word) => word.slice(Math.max(word.indexOf(TOP), 0)).replace(/^-[A-Z]/, ""))
    .filter((word) => /[^./]/.test(word) && /[./]/.test(word));
  // Generated code includes files from a folder that is not known here.
  const included = /include|path/.test(text)
    ? words.filter((word) => word !== text).map((word) => joinText(ANY, word))
    : [];
  return [...new Set([text, ...words, ...included])].filter((path) => path !== "" && path.length <= 4096);
}
