import { Sightings } from "./sightings.js";

/** Hides the secrets in a text that stands alone, such as a log line or a model's rationale. */
export function maskText(text: string): string {
  return new Sightings().masked(text);
}
