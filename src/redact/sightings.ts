import { stripVTControlCharacters } from "node:util";
import { KnownSecrets } from "./known-secrets.js";
import { secretSpans } from "./patterns.js";
import { cover, type Span } from "./spans.js";

/** What is known of one distinct text. */
export interface Sighting {
  /** Without colour codes, which would split a secret. */
  readonly plain: string;
  readonly provider: string | undefined;
  readonly spans: Span[];
  /** The guesses that have been tried on it, as bits. */
  guessed: number;
  masked: string | undefined;
}

/** The texts of one report, and the secrets seen in them. Reports repeat most of their texts, so each is searched once. */
export class Sightings {
  readonly #known = new KnownSecrets();
  /** Null for a text that shows no secret by itself. */
  readonly #byText = new Map<string, Sighting | null>();
  readonly #search: (text: string) => Span[];
  #foundAny = false;
  /** Those that are hidden wherever they occur. */
  readonly secrets = new Set<string>();

  constructor(known: Iterable<string> = [], search = secretSpans) {
    this.#search = search;
    for (const secret of known) this.#spread(secret);
  }

  get foundAny(): boolean {
    return this.#foundAny;
  }

  /** Null when there is nothing to remember, unless the caller has more to `keep`. */
  of(text: string, keep = false): Sighting | null {
    const seen = this.#byText.get(text);
    if (seen || (seen === null && !keep)) return seen;
    const plain = text.includes("\x1b") ? stripVTControlCharacters(text) : text;
    const spans = seen === null ? [] : this.#search(plain);
    const notable = keep || spans.length > 0 || plain !== text;
    const sighting = notable ? { plain, provider: spans[0]?.provider, spans: [], guessed: 0, masked: undefined } : null;
    this.#byText.set(text, sighting);
    if (sighting) this.hide(sighting, spans);
    return sighting;
  }

  /** Those for which `spreads` holds are hidden in every other text too. */
  hide(sighting: Sighting, spans: readonly Span[], spreads?: (secret: string) => boolean): void {
    for (const span of spans) {
      const secret = sighting.plain.slice(span.start, span.end);
      if (spreads?.(secret) ?? true) this.#spread(secret);
      sighting.spans.push(span);
      this.#foundAny = true;
    }
  }

  #spread(secret: string): void {
    this.#known.add(secret);
    this.secrets.add(secret);
    this.#foundAny = true;
  }

  masked(text: string): string {
    const sighting = this.of(text);
    if (sighting === null) return cover(text, this.#known.spansIn(text));
    if (sighting.masked === undefined) {
      const spans = sighting.spans.concat(this.#known.spansIn(sighting.plain));
      sighting.masked = spans.length === 0 ? text : cover(sighting.plain, spans);
    }
    return sighting.masked;
  }
}
