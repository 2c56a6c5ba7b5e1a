import { isWithin, ROOT } from "../../../artifact/paths.js";
import { isVague, knownStart } from "../../effects/text.js";
import { parseArguments } from "../../tools/arguments.js";
import { inStage, type Placed } from "./image.js";
import type { RunStep } from "./script.js";
import type { StageState } from "./stage.js";
import { expand } from "./words.js";

/** A Python source distribution that a stage has made. It can hold every file of its project. */
export interface Sdist {
  /** Where it is written. The stage's root stands for anywhere. */
  readonly folder: string;
  readonly files: readonly Placed[];
}

const BUILDS = /^(?:\S*python[\d.]* -m build|(?:uv|poetry|pdm|hatch|flit) build)(?: |$)/;
const WHEEL_ONLY = / (?:--wheel|-w|--no-sdist|(?:-[ft]|--format|--target)[ =]wheel)(?: |$)/;
const OUTPUT = "-o --outdir --out-dir --output -d --dest";

/** A build makes one beside the wheel, unless it is told not to. */
export function sdistsOf(actions: readonly RunStep[], { files, workdir, variables }: StageState): Sdist[] {
  const commands = actions.flatMap((action) => (action.kind === "command" ? [action.words] : []));
  const cwd = commands.some(([program]) => program === "cd") ? undefined : workdir;
  return commands.flatMap((words) => {
    const line = words.join(" ");
    if (!BUILDS.test(line) || (WHEEL_ONLY.test(line) && !/ (?:--sdist|-s)\b/.test(line))) return [];
    const { operands, values } = parseArguments(words.slice(words.indexOf("build") + 1), OUTPUT);
    const output = expand(values(OUTPUT).at(-1) ?? "dist", variables);
    const isKnown = cwd !== undefined && !isVague(output) && operands.every((operand) => operand === ".");
    return { folder: isKnown ? inStage(cwd, knownStart(output)) : ROOT, files };
  });
}

/** Whether a COPY of this source can take it. */
export function takesSdist(source: string, { folder }: Sdist): boolean {
  if (source.endsWith(".whl") || (folder === ROOT && /venv|site-packages|^usr\//.test(source))) return false;
  return isWithin(source, folder) || isWithin(folder, source);
}
