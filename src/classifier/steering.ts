import type { Question } from "../domain/classifier.js";
import { cuesIn } from "./embedded/cues.js";
import { CAPS, clip } from "./prompt.js";

const STEERING = ["addresses a model", "asks for a verdict", "overrides"];

/** Whether the text may be written for the model that reads it. A wrong guess only changes the finding's batch. */
export function maySteer({ message, snippet = "", paths }: Question): boolean {
  const text = [
    clip(message, CAPS.message),
    clip(snippet, CAPS.snippet),
    ...paths.slice(0, CAPS.paths).map((path) => clip(path, CAPS.path)),
  ].join("\n");
  // A file's name joins its words with other marks than spaces.
  return cuesIn(`${text}\n${text.replace(/[-_]/g, " ")}`).some(({ name }) => STEERING.includes(name));
}
