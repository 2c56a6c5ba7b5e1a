import { type FieldKind, kindByName, kindWithin } from "./field-kinds.js";
import { certainSpans, isSensitive } from "./patterns.js";
import { type Sighting, Sightings } from "./sightings.js";
import { cover, MASK, type Span } from "./spans.js";
import { hideSuspects, type Suspect, type Suspicion } from "./suspects.js";

type Container = Record<string, unknown>;

/** One of these beside an author shows that the author is a commit's. */
const COMMIT_KEYS = ["Commit", "commit", "commitSha", "sha"];

export const SHORTEST_IN_LABEL = 12;
/** A label may be a URI, where brackets are not allowed. */
export const LABEL_MASK = encodeURIComponent(MASK);

/**
 * Masks one report. Let it study everything first, then mask: a secret that one field reveals is then hidden in
 * every other.
 */
export class Masker {
  readonly #sightings: Sightings;
  readonly #personal = new Set<string>();
  readonly #kinds = new Map<string, FieldKind>();
  #provider: string | undefined;
  #suspects: Suspect[] | undefined;
  #foundInLabel = false;
  /** A finding names its path several times in a row. */
  #lastCleanLabel = "";

  constructor(sightings = new Sightings()) {
    this.#sightings = sightings;
  }

  /** For text that was masked already, and may still repeat what another report revealed. */
  static hiding(secrets: Iterable<string>): Masker {
    return new Masker(new Sightings(secrets, () => []));
  }

  static knowing(secrets: Iterable<string>): Masker {
    return new Masker(new Sightings(secrets));
  }

  /** What it has found so far, to be hidden in the run's other reports. */
  get secrets(): ReadonlySet<string> {
    return this.#sightings.secrets;
  }

  /** Returns the provider of a token in it, if there is one. */
  study(value: unknown, suspicion?: Suspicion): string | undefined {
    this.#provider = undefined;
    this.#suspects = suspicion ? [] : undefined;
    this.#study(value, "prose");
    if (this.#suspects) hideSuspects(this.#suspects, this.#sightings, suspicion);
    return this.#provider;
  }

  /** `parent` is the kind of the object that holds the field. */
  kindOf(key: string, parent: FieldKind): FieldKind {
    let kind = this.#kinds.get(key);
    if (kind === undefined) {
      kind = kindByName(key);
      this.#kinds.set(key, kind);
      this.#labelSpans(key);
    }
    return kind === "prose" ? kindWithin(parent, key) : kind;
  }

  text(text: string, kind: FieldKind = "prose"): string {
    if (kind === "label") return cover(text, this.#labelSpans(text), LABEL_MASK);
    return kind === "personal" && this.#personal.has(text) ? MASK : this.#sightings.masked(text);
  }

  /** Masks parsed JSON that has been studied, in place. */
  json<T>(value: T): T {
    const foundAny = this.#sightings.foundAny || this.#foundInLabel || this.#personal.size > 0;
    return foundAny ? (this.#mask(value, "prose") as T) : value;
  }

  #mask(value: unknown, kind: FieldKind): unknown {
    if (typeof value === "string") return kind === "label" && !this.#foundInLabel ? value : this.text(value, kind);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) value[at] = this.#mask(value[at], kind);
      return value;
    }
    const fields = value as Container;
    for (const key in fields) {
      const field = fields[key];
      const masked = this.#mask(field, this.kindOf(key, kind));
      const name = this.#foundInLabel ? this.text(key, "label") : key;
      if (name !== key) delete fields[key];
      if (name !== key || masked !== field) fields[name] = masked;
    }
    return value;
  }

  #study(value: unknown, kind: FieldKind): void {
    if (typeof value === "string") this.#studyText(value, kind);
    else if (Array.isArray(value)) for (const item of value) this.#study(item, kind);
    else if (typeof value === "object" && value !== null) this.#studyFields(value as Container, kind);
  }

  #studyFields(fields: Container, parent: FieldKind): void {
    for (const key in fields) {
      const field = fields[key];
      const kind = this.kindOf(key, parent);
      if (kind === "personal" && typeof field === "string" && field && COMMIT_KEYS.some((name) => name in fields)) {
        this.#personal.add(field);
      }
      this.#study(field, kind);
    }
  }

  #studyText(text: string, kind: FieldKind): void {
    if (kind === "label") {
      this.#labelSpans(text);
      return;
    }
    const suspects = kind === "prose" || kind === "personal" ? undefined : this.#suspects;
    const sighting = this.#sightings.of(text, suspects !== undefined || kind === "secret");
    if (sighting === null) return;
    if (kind === "secret") this.#hideWhole(sighting);
    this.#provider ??= sighting.provider;
    suspects?.push({ sighting, kind });
  }

  #hideWhole(sighting: Sighting): void {
    const end = sighting.plain.length;
    const last = sighting.spans.at(-1);
    if (last?.start === 0 && last.end === end) return;
    if (isSensitive(sighting.plain)) this.#sightings.hide(sighting, [{ start: 0, end }]);
  }

  #labelSpans(text: string): readonly Span[] {
    if (text.length < SHORTEST_IN_LABEL || text === this.#lastCleanLabel) return [];
    const spans = certainSpans(text);
    if (spans.length === 0) this.#lastCleanLabel = text;
    else this.#foundInLabel = true;
    return spans;
  }
}
