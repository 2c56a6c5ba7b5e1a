import { Sightings } from "./sightings.js";

/** Hides the secrets in a text that stands alone, such as a note or a model's rationale, and any that are `known`. */
export function maskText(text: string, known: Iterable<string> = []): string {
  return new Sightings(known).masked(text);
}
