import { ancestorsOf, childOf, isWithin, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { fixedLength, isVague, knownStart } from "../../effects/text.js";
import { Unreadable } from "../../tree/budget.js";
import { remember } from "../../tree/remember.js";
import { destinationsOf, hasWildcard, inStage, type Placed, placeIn, type Selector } from "./image.js";
import type { Dockerfile, Instruction } from "./instructions.js";
import { isForDevelopment } from "./invocations/request.js";
import { linkEnds, SYSTEM_LINKS } from "./links.js";
import { followRun } from "./run.js";
import { actionsOf } from "./script.js";
import { sdistsOf, takesSdist } from "./sdists.js";
import { openStage, type Stage } from "./stage.js";
import { copyOf, mountsOf, type Transfer } from "./transfers.js";
import { declareArguments, setEnvironment } from "./variables.js";
import { expand, splitWords, type Variables } from "./words.js";

const POSIX_SHELL = /^\[\s*"(?:(?:\/usr)?\/bin\/)?(?:ba|a|da)?sh"/;
/** Placing a file costs about this many look-ups, and memory too. */
const PLACING_COST = 25;
/** A name with no registry, owner, tag or digest may be an image, or a context that the builder is given. */
const BARE_NAME = /^[\w-]+$/;

/** What a build is given. */
export interface Inputs {
  readonly main: readonly Placed[];
  /** Build arguments that take the place of their defaults. */
  readonly arguments?: Variables;
  /** The files of the named context that the tree gives under this name. */
  named(name: string): readonly Placed[] | undefined;
}

/** Plays a Dockerfile through with one build context, keeping track of where each file of the tree lies. */
export class Build {
  /** Sources that the context lacks. They are made before the build, or the context is another folder. */
  readonly missing: { readonly path: string; readonly why: Why }[] = [];
  readonly #stages: Stage[] = [];
  readonly #globals = new Map<string, string>();
  readonly #inputs: Inputs;
  readonly #selector: Selector;
  readonly #escape: string;

  constructor(file: string, dockerfile: Dockerfile, inputs: Inputs, selector: Selector, from?: Why) {
    this.#inputs = inputs;
    this.#selector = selector;
    this.#escape = dockerfile.escape;
    for (const instruction of dockerfile.instructions) {
      this.#play(instruction, { rule: instruction.keyword, file, line: instruction.line, from });
    }
    if (this.#stages.length === 0) throw new Unreadable(`${file} has no FROM line`);
  }

  /** `target` chooses the stage that becomes the image. One that is computed may be any. */
  mark(ledger: Ledger, target?: string): void {
    const { sure, possible } =
      target !== undefined ? this.#stagesNamed(target) : { sure: this.#stages.at(-1), possible: [] };
    const images = sure ? [sure, ...possible] : possible;
    const needed = withNeeds(images);
    for (const image of images) for (const { file, why } of image.files) ledger.installed(file, why);
    // A stage that can be started, and that nothing needs, is there to be built with --target.
    const others = this.#stages.filter((stage) => stage.isRunnable && !isForDevelopment(stage.name));
    for (const { files, name = "" } of others.filter((stage) => !needed.has(stage))) {
      const rule = `the stage ${name.slice(0, 80)} can be built as an image`;
      for (const { file, why } of files) ledger.unknown(file, { rule, from: why });
    }
    const mayBeBuilt = withNeeds([...images, ...others]);
    for (const stage of this.#stages) {
      // BuildKit skips a stage that the last one does not need, but the classic builder runs it.
      for (const run of stage.runs) run(needed.has(stage) ? ledger : ledger.doubtful());
      if (mayBeBuilt.has(stage) || stage.runs.length > 0)
        for (const { file, why } of stage.unplaced) ledger.unknown(file, why);
    }
  }

  #play(instruction: Instruction, why: Why): void {
    const { keyword, text } = instruction;
    const stage = this.#stages.at(-1);
    if (keyword === "FROM") this.#from(text, why);
    else if (keyword === "ARG")
      declareArguments(text, stage?.variables ?? this.#globals, this.#globals, this.#escape, this.#inputs.arguments);
    else if (stage === undefined)
      throw new Unreadable(`${why.file} has ${keyword.slice(0, 20)} before its first FROM line`);
    else if (keyword === "ENV") setEnvironment(text, stage.variables, this.#escape);
    else if (keyword === "WORKDIR") stage.workdir = placeIn(stage.workdir, expand(text, stage.variables, this.#escape));
    else if (keyword === "SHELL") stage.hasOwnShell = !POSIX_SHELL.test(text);
    else if (keyword === "CMD" || keyword === "ENTRYPOINT") stage.isRunnable = true;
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
    const stage = openStage(name?.toLowerCase(), sure ?? knownStart(word));
    for (const other of possible) this.#addUnplaced(stage, other, other.files, why);
    if (/^[^:]*:.*onbuild/.test(knownStart(word))) this.#addUnplaced(stage, undefined, this.#inputs.main, why);
    // A named context takes the place of an image or a stage of that name.
    for (const replaced of [knownStart(word).toLowerCase(), stage.name ?? ""]) {
      const files = this.#inputs.named(replaced) ?? [];
      this.#selector.spend(files.length * PLACING_COST);
      for (const placed of files) stage.files.push({ ...placed, why });
    }
    this.#stages.push(stage);
  }

  #run(instruction: Instruction, stage: Stage, why: Why): void {
    const mounted: Placed[] = [];
    for (const mount of mountsOf(instruction, why, this.#expander(stage.variables)))
      this.#transfer(stage, mounted, mount);
    this.#selector.spend(stage.files.length + mounted.length);
    const state = { ...stage, files: [...stage.files, ...mounted], variables: new Map(stage.variables) };
    if (state.files.length > 0)
      stage.runs.push((ledger) => followRun(actionsOf(instruction), state, this.#selector, why, ledger));
    const script = [instruction.text, ...instruction.heredocs].join("\n");
    if (script.includes(" build")) stage.sdists.push(...sdistsOf(actionsOf(instruction), state));
    if (/\bln\b/.test(script))
      for (const end of linkEnds(actionsOf(instruction), stage.workdir, stage.variables)) stage.linked.add(end);
  }

  #transfer(stage: Stage, into: Placed[], transfer: Transfer): void {
    const { from, why } = transfer;
    const { sure, possible } = from !== undefined ? this.#stagesNamed(from) : { sure: undefined, possible: [] };
    for (const other of possible) this.#addUnplaced(stage, other, other.files, why);
    if (sure) stage.needs.add(sure);
    const files =
      sure?.files ?? (from !== undefined ? this.#inputs.named(knownStart(from).toLowerCase()) : this.#inputs.main);
    if (files === undefined) {
      if (from && !isVague(from) && BARE_NAME.test(knownStart(from)))
        this.#takeFromAnyFolder(stage, transfer, knownStart(from));
      return;
    }

    for (const source of transfer.sources) {
      if (sure) this.#carryLinks(sure, stage, source, transfer);
      if (sure && into === stage.files) this.#takeSdists(sure, stage, source, why);
      const open = sure && !isVague(source) ? undefined : fixedLength(source);
      if (open !== undefined)
        this.#addUnplaced(stage, sure, this.#selector.startingWith(files, prefixOf(source, open)), why);
      if (!isVague(source)) this.#place(stage, into, files, source, transfer);
    }
  }

  #takeFromAnyFolder(stage: Stage, { sources, why: from }: Transfer, name: string): void {
    const why = { ...from, rule: `${from.rule} from ${name.slice(0, 80)}, which may be a named build context` };
    for (const text of sources.map(knownStart))
      for (const placed of this.#selector.anywhere(inStage(ROOT, text), why)) stage.unplaced.push(placed);
  }

  #takeSdists({ sdists }: Stage, stage: Stage, source: string, from: Why): void {
    const why = { ...from, rule: `${from.rule} takes a source distribution, which may hold it` };
    for (const { files } of sdists.filter((sdist) => takesSdist(inStage(ROOT, knownStart(source)), sdist))) {
      this.#selector.spend(files.length * PLACING_COST);
      for (const placed of files) stage.unplaced.push({ ...placed, why });
    }
  }

  /** A link stays a link when the folder that holds it is copied. */
  #carryLinks(origin: Stage, stage: Stage, source: string, { destination }: Transfer): void {
    const made = [...origin.linked].filter((end) => !SYSTEM_LINKS.includes(end));
    this.#selector.spend(made.length);
    if (!made.some((end) => isWithin(inStage(ROOT, knownStart(source)), end))) return;
    for (const end of [...made, placeIn(stage.workdir, destination) ?? ROOT]) stage.linked.add(end);
  }

  #place(stage: Stage, into: Placed[], files: readonly Placed[], source: string, transfer: Transfer): void {
    const { destination, keepsParents, why } = transfer;
    const path = inStage(ROOT, knownStart(source));
    const selected = this.#selector.select(files, path);
    if (selected.length === 0 && files === this.#inputs.main && !hasWildcard(path)) this.missing.push({ path, why });
    const folder = keepsParents && knownStart(source).includes("/./") ? undefined : placeIn(stage.workdir, destination);
    const isFolder = /(?:^|\/)\.?$/.test(knownStart(destination));
    const whys = new Map<Why, Why>();
    this.#selector.spend(selected.length * PLACING_COST + stage.files.length);
    const treeLinks = stage.files.filter((placed) => this.#selector.isLink(placed));
    const throughTreeLink = treeLinks.some(({ at }) => folder !== undefined && isWithin(at, folder));
    const isLinked = (place: string): boolean =>
      throughTreeLink || [place, ...ancestorsOf(place)].some((above) => stage.linked.has(above));
    const linkedStep = { rule: "lies behind a link, and so under another path too", from: why };
    for (const found of selected) {
      const { file, at, why: from } = found.placed;
      const isFromContext = from.file === undefined;
      const step = isFromContext ? why : remember(whys, from, () => ({ ...why, from }));
      const places =
        folder === undefined ? [] : keepsParents ? [childOf(folder, at)] : destinationsOf(found, folder, isFolder);
      for (const place of places) into.push({ file, at: place, why: step });
      // A link that is named as a source is replaced by what it points at.
      if (folder === undefined || (found.top === at && this.#selector.isLink(found.placed))) {
        stage.unplaced.push({ file, at, why: step });
      } else if (places.some(isLinked)) stage.unplaced.push({ file, at, why: linkedStep });
    }
  }

  #addUnplaced(stage: Stage, origin: Stage | undefined, files: readonly Placed[], from: Why): void {
    if (origin) stage.needs.add(origin);
    this.#selector.spend(files.length * PLACING_COST);
    const why = { ...from, rule: `${from.rule} depends on a build argument or the base image` };
    for (const placed of files) stage.unplaced.push({ ...placed, why });
  }

  /** A name that holds a build argument can mean any stage that starts like it. */
  #stagesNamed(word: string): { sure: Stage | undefined; possible: Stage[] } {
    const [text, complete, fixed] = [knownStart(word), !isVague(word), fixedLength(word)];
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

  #expander(variables: Variables): (raw: string) => string {
    return (raw) => expand(raw, variables, this.#escape);
  }
}

function withNeeds(stages: readonly Stage[]): Set<Stage> {
  const needed = new Set(stages);
  for (const stage of needed) for (const other of stage.needs) needed.add(other);
  return needed;
}

function prefixOf(text: string, length: number): string {
  const start = text.slice(0, length).replace(/^(?:\.?\/)+/, "");
  return start.includes("..") || start === "." ? "" : (start.split(/[*?[]/)[0] ?? "");
}
