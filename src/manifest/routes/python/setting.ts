import { parse } from "smol-toml";
import type { Why } from "../../effects/effect.js";
import { Unreadable } from "../../tree/budget.js";
import { isRecord, textOf } from "../../tree/json.js";
import { lineCounter } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";

interface Document {
  readonly file: string;
  readonly text: string;
}

/** A place in a TOML file, whether or not anything is there. A value of the wrong type reads as empty. */
export class Setting {
  readonly value: unknown;
  readonly #keys: readonly string[];
  readonly #document: Document;
  #why: Why | undefined;

  private constructor(value: unknown, keys: readonly string[], document: Document) {
    this.value = value;
    this.#keys = keys;
    this.#document = document;
  }

  /** A missing file is empty. Throws when the file cannot be parsed. */
  static read(tree: Tree, file: string): Setting {
    const text = tree.text(file);
    if (text === undefined && tree.kind(file) && tree.kind(file) !== "folder")
      throw new Unreadable(`${file} cannot be read`);
    try {
      return new Setting(text === undefined ? undefined : parse(text, { integersAsBigInt: "asNeeded" }), [], {
        file,
        text: text ?? "",
      });
    } catch {
      throw new Unreadable(`${file} is not valid TOML`);
    }
  }

  at(...keys: string[]): Setting {
    const value = keys.reduce(
      (held, key) => (isRecord(held) && Object.hasOwn(held, key) ? held[key] : undefined),
      this.value,
    );
    return new Setting(value, [...this.#keys, ...keys], this.#document);
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  or(other: Setting): Setting {
    return this.isSet ? this : other;
  }

  get text(): string | undefined {
    return textOf(this.value);
  }

  /** The items of an array, or the value itself. */
  get items(): Setting[] {
    if (!Array.isArray(this.value)) return this.isSet ? [this] : [];
    return this.value.map((item) => new Setting(item, this.#keys, this.#document));
  }

  get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? []);
  }

  get keys(): string[] {
    return isRecord(this.value) ? Object.keys(this.value) : [];
  }

  get members(): Setting[] {
    return this.keys.map((key) => this.at(key));
  }

  /** Every string at any depth. */
  get allTexts(): string[] {
    const held = [this.value];
    for (const value of held)
      if (Array.isArray(value) || isRecord(value)) for (const next of Object.values(value)) held.push(next);
    return held.filter((value) => typeof value === "string");
  }

  get why(): Why {
    const { file } = this.#document;
    this.#why ??= {
      rule: this.#keys.join(".") || "configures the build",
      file,
      line: this.isSet ? this.#line() : undefined,
    };
    return this.#why;
  }

  /** The parser keeps no positions, so each key is looked for after the one that holds it. */
  #line(): number | undefined {
    const { text } = this.#document;
    const headers = this.#keys.map((_, i) => `[${this.#keys.slice(0, i + 1).join(".")}]`);
    const depth = headers.findLastIndex((header) => text.includes(header));
    let offset = depth < 0 ? 0 : text.indexOf(headers[depth] as string);
    for (const key of this.#keys.slice(depth + 1)) {
      const place = new RegExp(`(?<![\\w-])${key.slice(0, 200).replace(/\W/g, "\\$&")}["']?[ \\t]*[=.\\]]`, "g");
      place.lastIndex = offset;
      offset = place.exec(text)?.index ?? offset;
    }
    return this.#keys.length === 0 ? undefined : lineCounter(text)(offset);
  }
}
