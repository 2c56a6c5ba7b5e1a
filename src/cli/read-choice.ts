import type { TriageResult } from "../domain/result.js";
import { forInstalls } from "../triage/for-installs.js";
import { selectorsOf } from "../triage/server-json.js";
import type { ChoiceFlags } from "./options.js";
import { inputName, readInput } from "./read-files.js";

/** The selectors that the flags give, if any. */
export async function readChoice({ install = [], serverJson }: ChoiceFlags): Promise<string[] | undefined> {
  const registered = serverJson === undefined ? [] : selectorsOf(await readInput(serverJson), inputName(serverJson));
  const selectors = [...new Set([...install, ...registered])];
  return selectors.length > 0 ? selectors : undefined;
}

/** The result for the installs that the flags choose. */
export async function chosenView(result: TriageResult, flags: ChoiceFlags): Promise<TriageResult> {
  const selectors = await readChoice(flags);
  return selectors ? forInstalls(result, selectors) : result;
}
