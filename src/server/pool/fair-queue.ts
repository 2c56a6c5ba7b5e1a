/** Gives a slot back. Calling it again does nothing. */
export type Release = () => void;

interface Account {
  /** Milliseconds for which it has held slots, not counting those that it holds now. */
  used: number;
  readonly holding: Set<{ since: number }>;
  readonly waiting: (() => void)[];
}

/** Shares slots by time: a free one goes to the waiting owner that has used them least. Idling earns no credit. */
export class FairQueue {
  readonly slots: number;
  busy = 0;
  waiting = 0;
  readonly #accounts = new Map<string, Account>();
  readonly #now: () => number;

  readonly #reserve: number;

  /** `reserve` more slots are only for owners that hold none, so that one owner cannot make another wait. */
  constructor(slots: number, now = (): number => performance.now(), reserve = 0) {
    this.#reserve = reserve;
    this.slots = slots;
    this.#now = now;
  }

  tryTake(owner: string): Release | undefined {
    const account = this.#accountOf(owner);
    return this.#hasRoomFor(account) ? this.#hold(account) : undefined;
  }

  #hasRoomFor({ holding }: Account): boolean {
    return this.busy < this.slots + (holding.size === 0 ? this.#reserve : 0);
  }

  /** `first` goes ahead of the owner's own waiting work. */
  async take(owner: string, signal?: AbortSignal, first = false): Promise<Release> {
    signal?.throwIfAborted();
    const free = this.tryTake(owner);
    if (free) return free;
    const account = this.#accountOf(owner);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        account.waiting.splice(account.waiting.indexOf(grant), 1);
        this.waiting--;
        reject(signal?.reason);
      };
      const grant = (): void => {
        signal?.removeEventListener("abort", leave);
        resolve(this.#hold(account));
      };
      account.waiting[first ? "unshift" : "push"](grant);
      this.waiting++;
      signal?.addEventListener("abort", leave, { once: true });
    });
  }

  #hold(account: Account): Release {
    const slot = { since: this.#now() };
    account.holding.add(slot);
    this.busy++;
    return () => {
      if (!account.holding.delete(slot)) return;
      account.used += this.#now() - slot.since;
      this.busy--;
      const grant = this.#leastUsed(
        (each) => each.waiting.length > 0 && this.#hasRoomFor(each),
      )?.account.waiting.shift();
      if (grant) {
        this.waiting--;
        grant();
      } else if (this.busy === 0) this.#accounts.clear();
    };
  }

  #accountOf(owner: string): Account {
    const account = this.#accounts.get(owner) ?? { used: 0, holding: new Set(), waiting: [] };
    if (!isActive(account)) account.used = Math.max(account.used, this.#leastUsed(isActive)?.used ?? 0);
    this.#accounts.set(owner, account);
    return account;
  }

  #leastUsed(counts: (account: Account) => boolean): { account: Account; used: number } | undefined {
    const now = this.#now();
    let least: { account: Account; used: number } | undefined;
    for (const account of this.#accounts.values()) {
      if (!counts(account)) continue;
      const used = [...account.holding].reduce((sum, { since }) => sum + now - since, account.used);
      if (least === undefined || used < least.used) least = { account, used };
    }
    return least;
  }
}

function isActive({ holding, waiting }: Account): boolean {
  return holding.size + waiting.length > 0;
}
