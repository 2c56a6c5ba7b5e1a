import { ancestorsOf } from "../../artifact/paths.js";
import { stemOf } from "../effects/copies.js";
import { remember } from "../tree/remember.js";

/** The places that code looks at. A build's result and its use may be found in either order. */
export class WantedPlaces {
  readonly #wanted = new Set<string>();
  readonly #waiting = new Map<string, (() => void)[]>();

  add(place: string): void {
    const key = stemOf(place);
    this.#wanted.add(key);
    for (const then of this.#waiting.get(key)?.splice(0) ?? []) then();
  }

  /** Calls `then` once the place, or a folder above it, is wanted. */
  when(place: string, then: () => void): void {
    for (const key of [place, ...ancestorsOf(place)].map(stemOf)) {
      if (this.#wanted.has(key)) then();
      else remember(this.#waiting, key, () => []).push(then);
    }
  }
}
