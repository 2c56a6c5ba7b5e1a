import { createHmac } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { messageOf } from "../domain/errors.js";
import { type ClaimedDelivery, claimDelivery, queueDeliveries, settleDelivery } from "../store/deliveries.js";
import type { Store } from "../store/store.js";

const AT_ONCE = 8;

export interface SenderTiming {
  readonly pollMs: number;
  readonly timeoutMs: number;
  /** The wait after each failed attempt. One more failure ends the delivery. */
  readonly retryMs: readonly number[];
}

/** The schedule that Standard Webhooks suggests, which spans three days. */
const TIMING: SenderTiming = {
  pollMs: 500,
  timeoutMs: 15_000,
  retryMs: [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400].map((seconds) => seconds * 1000),
};

/** Delivers events as Standard Webhooks, at least once. Any number of processes may run one. */
export class WebhookSender {
  readonly #store: Store;
  readonly #log: Logger;
  readonly #timing: SenderTiming;
  readonly #sending = new Set<Promise<void>>();
  readonly #cutOff = new AbortController();
  readonly #draining = new AbortController();
  #loop: Promise<void> | undefined;

  constructor({ store, log }: { store: Store; log: Logger }, timing = TIMING) {
    this.#store = store;
    this.#log = log;
    this.#timing = timing;
  }

  start(): void {
    this.#loop = this.#poll();
  }

  /** Waits for attempts in hand until `deadline` settles. The rest come up again when their leases run out. */
  async stop(deadline: Promise<unknown>): Promise<void> {
    this.#draining.abort();
    const ended = (async () => {
      await this.#loop;
      await Promise.all(this.#sending);
    })();
    await Promise.race([deadline, ended]);
    this.#cutOff.abort();
    await ended;
  }

  async #poll(): Promise<void> {
    const { signal } = this.#draining;
    for (let failing = false; !signal.aborted; ) {
      try {
        if ((await queueDeliveries(this.#store)) && (await this.#sendDue())) continue;
        failing = false;
      } catch (err) {
        if (!failing) this.#log.error({ err }, "no webhook delivery can be taken from the queue");
        failing = true;
      }
      await setTimeout(this.#timing.pollMs, undefined, { signal }).catch(() => {});
    }
  }

  /** Whether any was due. */
  async #sendDue(): Promise<boolean> {
    for (let taken = 0; ; taken++) {
      if (this.#sending.size >= AT_ONCE) await Promise.race(this.#sending);
      if (this.#draining.signal.aborted) return false;
      const delivery = await claimDelivery(this.#store, 2 * this.#timing.timeoutMs);
      if (delivery === undefined) return taken > 0;
      const sent: Promise<void> = this.#attempt(delivery)
        .catch((err: unknown) => this.#log.error({ err }, "a delivery could not be logged, so it will be sent again"))
        .finally(() => this.#sending.delete(sent));
      this.#sending.add(sent);
    }
  }

  async #attempt(delivery: ClaimedDelivery): Promise<void> {
    const { id, tries } = delivery;
    const at = this.#store.clock().toISOString();
    const answer = await this.#post(delivery);
    if (this.#cutOff.signal.aborted) return;
    const isTaken = answer.status !== undefined && answer.status >= 200 && answer.status < 300;
    if (!isTaken) this.#log.warn({ delivery: id, tries, ...answer }, "a webhook was not delivered");
    const next = isTaken ? "delivered" : (this.#timing.retryMs[tries - 1] ?? "failed");
    await settleDelivery(this.#store, id, { at, ...answer }, next);
  }

  async #post({ id, url, secret, event }: ClaimedDelivery): Promise<{ status?: number; error?: string }> {
    const body = JSON.stringify(event);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const key = Buffer.from(secret.replace("whsec_", ""), "base64");
    const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
    // On Node 20, a timeout that only AbortSignal.any refers to may be collected before it fires.
    const timeout = AbortSignal.timeout(this.#timing.timeoutMs);
    try {
      const response = await fetch(url, {
        method: "POST",
        body,
        headers: {
          "content-type": "application/json",
          "webhook-id": id,
          "webhook-timestamp": timestamp,
          "webhook-signature": `v1,${signature}`,
        },
        redirect: "manual",
        signal: AbortSignal.any([this.#cutOff.signal, timeout]),
      });
      await response.body?.cancel();
      return { status: response.status };
    } catch (error) {
      if (timeout.aborted) return { error: `No answer in ${this.#timing.timeoutMs} ms` };
      return { error: messageOf((error as Error).cause ?? error) || messageOf(error) };
    }
  }
}
