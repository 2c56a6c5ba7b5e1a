import { childOf, ROOT } from "../../../artifact/paths.js";
import { remember } from "../../remember.js";
import type { Ledger, Why } from "../../route.js";
import { destinationsOf, hasWildcard, locate, type Placed, placeIn, type Selector } from "./image.js";
import type { Dockerfile, Instruction } from "./instructions.js";
import { followRun } from "./run.js";
import { openStage, type Stage } from "./stage.js";
import { copyOf, mountsOf, type Transfer } from "./transfers.js";
import { declareArguments, setEnvironment } from "./variables.js";
import { expand, splitWords, type Variables, type Word } from "./words.js";

const POSIX_SHELL = /^\[\s*"(?:(?:\/usr)?\/bin\/)?(?:ba|a|da)?sh"/;
/** Placing a file costs about this many look-ups, and memory too. */
const PLACING_COST = 25;

/** Plays a Dockerfile through with one build context, keeping track of where each file of the tree lies. */
export class Build {
  /** Sources that the context lacks. They are made before the build, or the context is another folder. */
  readonly missing: { readonly path: string; readonly why: Why }[] = [];
  readonly #stages: Stage[] = [];
  readonly #globals = new Map<string, Word>();
  readonly #context: readonly Placed[];
  readonly #selector: Selector;
  readonly #escape: string;

  constructor(file: string, dockerfile: Dockerfile, context: readonly Placed[], selector: Selector) {
    this.#context = context;
    this.#selector = selector;
    this.#escape = dockerfile.escape;
    for (const instruction of dockerfile.instructions) {
      this.#play(instruction, { rule: instruction.keyword, file, line: instruction.line });
    }
    if (this.#stages.length === 0) throw new Error(`${file} has no FROM line`);
  }

  mark(ledger: Ledger): void {
    const needed = new Set(this.#stages.slice(-1));
    for (const stage of needed) for (const other of stage.needs) needed.add(other);
    for (const { file, why } of this.#stages.at(-1)?.files ?? []) ledger.installed(file, why);
    for (const stage of this.#stages) {
      // BuildKit skips a stage that the last one does not need, but the classic builder runs it.
      for (const run of stage.runs) run(needed.has(stage) ? ledger : ledger.doubtful());
      if (needed.has(stage) || stage.runs.length > 0)
        for (const { file, why } of stage.strays) ledger.unknown(file, why);
    }
  }

  #play(instruction: Instruction, why: Why): void {
    const { keyword, text } = instruction;
    const stage = this.#stages.at(-1);
    if (keyword === "FROM") this.#from(text, why);
    else if (keyword === "ARG") declareArguments(text, stage?.variables ?? this.#globals, this.#globals, this.#escape);
    else if (stage === undefined) throw new Error(`${why.file} has ${keyword.slice(0, 20)} before its first FROM line`);
    else if (keyword === "ENV") setEnvironment(text, stage.variables, this.#escape);
    else if (keyword === "WORKDIR") stage.workdir = placeIn(stage.workdir, expand(text, stage.variables, this.#escape));
    else if (keyword === "SHELL") stage.hasOwnShell = !POSIX_SHELL.test(text);
    else if (keyword === "RUN") this.#run(instruction, stage, why);
    else if (keyword === "COPY" || keyword === "ADD") {
      this.#transfer(stage, stage.files, copyOf(instruction, why, this.#expander(stage.variables)));
    }
  }

  #from(text: string, why: Why): void {
    const [image = "", , name] = splitWords(text);
    const word = expand(image, this.#globals, this.#escape);
    const { sure, possible } = this.#stagesNamed(word);
    this.#selector.spend(sure?.files.length ?? 0);
    const stage = openStage(name?.toLowerCase(), sure ?? word.text);
    for (const other of possible) this.#stray(stage, other, other.files, why);
    if (/^[^:]*:.*onbuild/.test(word.text)) this.#stray(stage, undefined, this.#context, why);
    this.#stages.push(stage);
  }

  #run(instruction: Instruction, stage: Stage, why: Why): void {
    const mounted: Placed[] = [];
    for (const mount of mountsOf(instruction, why, this.#expander(stage.variables)))
      this.#transfer(stage, mounted, mount);
    this.#selector.spend(stage.files.length + mounted.length);
    const scene = { ...stage, files: [...stage.files, ...mounted], variables: new Map(stage.variables) };
    if (scene.files.length > 0) stage.runs.push((ledger) => followRun(instruction, scene, this.#selector, why, ledger));
  }

  #transfer(stage: Stage, into: Placed[], transfer: Transfer): void {
    const { from, why } = transfer;
    const { sure, possible } = from ? this.#stagesNamed(from) : { sure: undefined, possible: [] };
    for (const other of possible) this.#stray(stage, other, other.files, why);
    if (sure) stage.needs.add(sure);
    else if (from) return;
    const files = sure?.files ?? this.#context;

    for (const source of transfer.sources) {
      const open = source.complete ? (sure ? undefined : source.fixed) : source.fixed;
      if (open !== undefined) this.#stray(stage, sure, this.#selector.startingWith(files, prefixOf(source, open)), why);
      if (source.complete) this.#place(stage, into, files, source, transfer);
    }
  }

  #place(stage: Stage, into: Placed[], files: readonly Placed[], source: Word, transfer: Transfer): void {
    const { destination, keepsParents, why } = transfer;
    const path = locate(ROOT, source.text);
    const selected = this.#selector.select(files, path);
    if (selected.length === 0 && files === this.#context && !hasWildcard(path)) this.missing.push({ path, why });
    const folder = keepsParents && source.text.includes("/./") ? undefined : placeIn(stage.workdir, destination);
    const isFolder = /(?:^|\/)\.?$/.test(destination.text);
    const whys = new Map<Why, Why>();
    this.#selector.spend(selected.length * PLACING_COST);
    for (const found of selected) {
      const { file, at, why: from } = found.placed;
      const step = files === this.#context ? why : remember(whys, from, () => ({ ...why, from }));
      const places =
        folder === undefined ? [] : keepsParents ? [childOf(folder, at)] : destinationsOf(found, folder, isFolder);
      for (const place of places) into.push({ file, at: place, why: step });
      // A link that is named as a source is replaced by what it points at.
      if (folder === undefined || (found.top === at && this.#selector.isLink(found.placed))) {
        stage.strays.push({ file, at, why: step });
      }
    }
  }

  #stray(stage: Stage, origin: Stage | undefined, files: readonly Placed[], from: Why): void {
    if (origin) stage.needs.add(origin);
    this.#selector.spend(files.length * PLACING_COST);
    const why = { ...from, rule: `${from.rule} depends on a build argument or the base image` };
    for (const placed of files) stage.strays.push({ ...placed, why });
  }

  /** A name that holds a build argument can mean any stage that starts like it. */
  #stagesNamed({ text, complete, fixed }: Word): { sure: Stage | undefined; possible: Stage[] } {
    const name = text.toLowerCase();
    this.#selector.spend(this.#stages.length);
    const byName = this.#stages.findLast((stage) => stage.name === name);
    const sure = complete ? (byName ?? (/^\d+$/.test(name) ? this.#stages[Number(name)] : undefined)) : undefined;
    if (fixed === undefined || (complete && !sure)) return { sure, possible: [] };
    return {
      sure,
      possible: this.#stages.filter((stage) => stage !== sure && stage.name?.startsWith(name.slice(0, fixed))),
    };
  }

  #expander(variables: Variables): (raw: string) => Word {
    return (raw) => expand(raw, variables, this.#escape);
  }
}

function prefixOf({ text }: Word, length: number): string {
  const start = text.slice(0, length).replace(/^(?:\.?\/)+/, "");
  return start.includes("..") || start === "." ? "" : (start.split(/[*?[]/)[0] ?? "");
}
