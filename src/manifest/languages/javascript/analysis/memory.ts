import type { JsValue } from "./values.js";

/** What is taken for granted about something that depends on itself, while it is being worked out. */
export interface Assumption {
  readonly values: JsValue[];
  holds: boolean;
  wasUsed: boolean;
}

export interface Kept {
  readonly values: JsValue[];
  readonly restsOn: readonly Assumption[];
}

/** Keeps each answer for as long as the assumptions that went into it hold, so that cycles cost no more than their rounds. */
export class Memory {
  readonly #assumptions = new Map<object, Assumption>();
  #used: Assumption[] = [];

  /** What is assumed of this, if it is being worked out. */
  assumed(about: object): JsValue[] | undefined {
    const assumption = this.#assumptions.get(about);
    if (!assumption) return undefined;
    assumption.wasUsed = true;
    this.#used.push(assumption);
    return assumption.values;
  }

  /** Does work in which `about` is taken to have these values, and tells whether that was asked for. */
  assuming(about: object, values: JsValue[], work: () => JsValue[]): [values: JsValue[], wasUsed: boolean] {
    const assumption = { values, holds: true, wasUsed: false };
    this.#assumptions.set(about, assumption);
    const found = work();
    this.#assumptions.delete(about);
    assumption.holds = false;
    return [found, assumption.wasUsed];
  }

  recall(store: Map<object, Kept>, key: object, work: () => JsValue[]): JsValue[] {
    let kept = store.get(key);
    if (!kept?.restsOn.every(({ holds }) => holds)) {
      const outer = this.#used;
      this.#used = [];
      const values = work();
      kept = { values, restsOn: this.#used.length > 0 ? [...new Set(this.#used)].filter(({ holds }) => holds) : [] };
      this.#used = outer;
      store.set(key, kept);
    }
    this.#used.push(...kept.restsOn);
    return kept.values;
  }
}
