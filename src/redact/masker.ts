import { stripVTControlCharacters } from "node:util";
import { type FieldKind, kindOf } from "./field-kinds.js";
import { guessInCode, guessInProse, occurrences } from "./guesses.js";
import { KnownSecrets } from "./known-secrets.js";
import { certainSpans, isSensitive, secretSpans } from "./patterns.js";
import { isDistinctive } from "./randomness.js";
import { cover, MASK, type Span } from "./spans.js";

/** What is known of one distinct text. Reports repeat most of theirs, so each is searched once. */
interface Sighting {
  /** Without colour codes, which would split a secret. */
  readonly plain: string;
  spans: readonly Span[];
  guessed?: "code" | "prose";
  masked?: string;
}

type Container = Record<string, unknown>;
/** More than any real finding reveals. It keeps the search for their repeats linear. */
const SECRETS_PER_FINDING = 16;
const SHORTEST_SECRET_KEY = 20;

/**
 * Masks one report. Let it study everything first, then mask: a secret that one field reveals is then hidden in
 * every other.
 */
export class Masker {
  readonly #known = new KnownSecrets();
  readonly #texts = new Map<string, Sighting>();
  readonly #labels = new Map<string, readonly Span[]>();
  readonly #personal = new Set<string>();
  readonly #kinds = new Map<string, FieldKind>();
  #provider: string | undefined;
  /** The texts of the finding under study, when its rule detects secrets. */
  #suspects: [Sighting, FieldKind][] | undefined;
  #foundAny = false;

  /** Returns the provider of a token in it, if there is one. */
  study(value: unknown, holdsSecret = false): string | undefined {
    this.#provider = undefined;
    this.#suspects = holdsSecret ? [] : undefined;
    this.#study(value, "prose");
    if (this.#suspects) this.#guess(this.#suspects);
    this.#suspects = undefined;
    return this.#provider;
  }

  kindOf(key: string, parent: FieldKind): FieldKind {
    return kindOf(key, parent, this.#kinds);
  }

  text(text: string, kind: FieldKind = "prose"): string {
    if (kind === "label") return cover(text, this.#labelSpans(text), encodeURIComponent(MASK));
    if (kind === "personal" && this.#personal.has(text)) return MASK;
    const sighting = this.#sight(text);
    if (sighting.masked === undefined) {
      const spans = sighting.spans.concat(this.#known.spansIn(sighting.plain));
      sighting.masked = spans.length === 0 ? text : cover(sighting.plain, spans);
    }
    return sighting.masked;
  }

  /** Masks parsed JSON that has been studied, in place. */
  json<T>(value: T): T {
    return this.#foundAny ? (this.#mask(value, "prose") as T) : value;
  }

  #mask(value: unknown, kind: FieldKind): unknown {
    if (typeof value === "string") return this.text(value, kind);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) value[at] = this.#mask(value[at], kind);
      return value;
    }
    const fields = value as Container;
    for (const key in fields) {
      const field = fields[key];
      const masked = this.#mask(field, this.kindOf(key, kind));
      const name = key.length < SHORTEST_SECRET_KEY ? key : this.text(key, "label");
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
      if (key.length >= SHORTEST_SECRET_KEY) this.#labelSpans(key);
      if (kind === "personal" && typeof field === "string" && field && ("Commit" in fields || "commitSha" in fields)) {
        this.#personal.add(field);
        this.#foundAny = true;
      }
      this.#study(field, kind);
    }
  }

  #studyText(text: string, kind: FieldKind): void {
    if (kind === "label") {
      this.#labelSpans(text);
      return;
    }
    const sighting = this.#sight(text);
    if (kind === "secret" && isSensitive(text)) this.#hide(sighting, [{ start: 0, end: sighting.plain.length }]);
    for (const span of sighting.spans) this.#provider ??= span.provider;
    this.#suspects?.push([sighting, kind]);
  }

  #labelSpans(text: string): readonly Span[] {
    if (text.length < SHORTEST_SECRET_KEY) return [];
    let spans = this.#labels.get(text);
    if (spans === undefined) {
      spans = certainSpans(text);
      this.#labels.set(text, spans);
      this.#foundAny ||= spans.length > 0;
    }
    return spans;
  }

  #sight(text: string): Sighting {
    let sighting = this.#texts.get(text);
    if (sighting === undefined) {
      const plain = text.includes("\x1b") ? stripVTControlCharacters(text) : text;
      sighting = { plain, spans: [], guessed: undefined, masked: undefined };
      this.#texts.set(text, sighting);
      this.#hide(sighting, secretSpans(plain));
    }
    return sighting;
  }

  /** A guess is only looked for elsewhere when it cannot be an ordinary word. */
  #hide(sighting: Sighting, spans: readonly Span[], guessed = false): void {
    if (spans.length === 0) return;
    const fresh = sighting.spans.length > SECRETS_PER_FINDING ? spans : spans.filter((span) => !has(sighting, span));
    sighting.spans = sighting.spans.concat(fresh);
    this.#foundAny = true;
    for (const { start, end } of fresh) {
      const secret = sighting.plain.slice(start, end);
      if (!guessed || (isDistinctive(secret) && !/\s/.test(secret))) this.#known.add(secret);
    }
  }

  /** The rule says that there is a secret here, so its quotations lose whatever could be one. */
  #guess(suspects: readonly [Sighting, FieldKind][]): void {
    const revealed = new Set<string>();
    for (const [{ plain, spans }] of suspects) {
      for (const { start, end } of spans.slice(0, SECRETS_PER_FINDING - revealed.size)) {
        revealed.add(plain.slice(start, end));
      }
    }
    for (const [sighting, kind] of suspects) {
      const manner = kind === "code" ? "code" : "prose";
      if (sighting.guessed === "code" || sighting.guessed === manner) continue;
      sighting.guessed = manner;
      const { plain } = sighting;
      const repeats = manner === "code" ? [...revealed].flatMap((secret) => occurrences(secret, plain)) : [];
      this.#hide(sighting, repeats.concat(manner === "code" ? guessInCode(plain) : guessInProse(plain)), true);
    }
  }
}

function has({ spans }: Sighting, { start, end }: Span): boolean {
  return spans.some((span) => span.start <= start && span.end >= end);
}
