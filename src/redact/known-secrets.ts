import { isDistinctive } from "./randomness.js";
import { eachMatch, type Span, spanAtEnd } from "./spans.js";

const SHORTEST = 6;
/** This much of a secret's start identifies it, so that one which a scanner cut short is found too. */
const HEAD = 16;
const SLOTS_PER_SECRET = 64;
const IN_QUOTES = /["'`]([^"'`\n]{3,128})(?=["'`])/g;
const TOKEN_TAIL = /[\w+/-]*/y;

/** Secrets that a report revealed once, to be found wherever it repeats them, in time linear in the text. */
export class KnownSecrets {
  readonly #byHead = new Map<string, string>();
  /** Those that could be ordinary words, and so only count between quotes. */
  readonly #plain = new Set<string>();
  /** For each hash of a head's first characters, the lengths of such heads, as bits. */
  #lengths: Uint16Array | undefined;

  add(secret: string): void {
    if (!isDistinctive(secret)) {
      this.#plain.add(secret);
      return;
    }
    const head = secret.slice(0, HEAD);
    if (secret.length > (this.#byHead.get(head)?.length ?? 0)) this.#byHead.set(head, secret);
    if (this.#lengths) enter(this.#lengths, head);
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    if (this.#byHead.size > 0) this.#findDistinctive(text, this.#table(), spans);
    if (this.#plain.size === 0) return spans;
    eachMatch(IN_QUOTES, text, (match) => {
      const [, value = ""] = match;
      if (this.#plain.has(value)) spans.push(spanAtEnd(match, value));
    });
    return spans;
  }

  /** Built on first use, when its size is known. */
  #table(): Uint16Array {
    if (this.#lengths === undefined) {
      this.#lengths = new Uint16Array(2 ** Math.ceil(Math.log2((this.#byHead.size + 64) * SLOTS_PER_SECRET)));
      for (const head of this.#byHead.keys()) enter(this.#lengths, head);
    }
    return this.#lengths;
  }

  #findDistinctive(text: string, table: Uint16Array, spans: Span[]): void {
    let hash = 0;
    let covered = 0;
    for (let at = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const lengths = table[slot(table, hash)] as number;
      const start = at + 1 - SHORTEST;
      if (lengths === 0 || start < covered) continue;
      const end = this.#endOfSecret(text, start, lengths);
      if (end === undefined) continue;
      spans.push({ start, end });
      covered = end;
    }
  }

  #endOfSecret(text: string, start: number, lengths: number): number | undefined {
    for (let length = HEAD; length >= SHORTEST; length--) {
      const secret =
        lengths & (1 << (length - SHORTEST)) ? this.#byHead.get(text.slice(start, start + length)) : undefined;
      if (secret === undefined) continue;
      if (length < HEAD) return start + secret.length;
      if (text.startsWith(secret, start)) return start + secret.length;
      let shared = HEAD;
      while (shared < secret.length && text[start + shared] === secret[shared]) shared++;
      // Another secret with the same head, or this one cut short.
      TOKEN_TAIL.lastIndex = start + shared;
      TOKEN_TAIL.test(text);
      return TOKEN_TAIL.lastIndex;
    }
    return undefined;
  }
}

/** Five bits a character, so that only the last six remain in thirty bits. */
function roll(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & 0x3fffffff;
}

function slot(table: Uint16Array, hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (Math.clz32(table.length) + 1);
}

function enter(table: Uint16Array, head: string): void {
  let hash = 0;
  for (let at = 0; at < SHORTEST; at++) hash = roll(hash, head.charCodeAt(at));
  table[slot(table, hash)] = (table[slot(table, hash)] as number) | (1 << (head.length - SHORTEST));
}
