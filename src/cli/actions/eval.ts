import { TwokeyError } from "../../domain/errors.js";
import { evaluate } from "../../eval/evaluate.js";
import { formatEvaluation } from "../../eval/format.js";
import { loadSet } from "../../eval/labelled-set.js";
import { reportModelFailures } from "../model-failures.js";
import { type ModelFlags, resolveModelOptions } from "../model-options.js";

export interface EvalFlags extends ModelFlags {
  readonly projects?: number;
  readonly neighbours?: boolean;
  readonly format: "text" | "json";
}

export async function evalAction(set: string, flags: EvalFlags): Promise<void> {
  const projects = (await loadSet(set)).slice(0, flags.projects);
  const { classifier, ...settings } = await resolveModelOptions({ ...flags, cache: false });
  if (classifier === undefined)
    throw new TwokeyError("invalid_model", "eval needs a model, and --model none gives it none.");
  const evaluation = await evaluate(classifier, projects, { ...settings, neighbours: flags.neighbours });
  process.stdout.write(
    flags.format === "json" ? `${JSON.stringify(evaluation, null, 2)}\n` : formatEvaluation(evaluation),
  );
  reportModelFailures(evaluation.usage);
}
