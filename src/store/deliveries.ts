import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { toColumn } from "./columns.js";
import { eventOf } from "./events.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { Delivery, FeedEvent } from "./registry-views.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Page, Paging } from "./views.js";

// So that PostgreSQL meets no deadlock, a delivery's place in the timetable is locked before its row.

const EVENTS_AT_ONCE = 200;
const ATTEMPTS_KEPT = 50;

export interface ClaimedDelivery {
  readonly id: string;
  readonly url: string;
  readonly secret: string;
  readonly event: FeedEvent;
  /** Since it was queued or redelivered, counting this one. */
  readonly tries: number;
}

/** Follows the feed for each webhook, so that storing a run does nothing for them. False when there is no webhook. */
export async function queueDeliveries(store: Store): Promise<boolean> {
  const { db, timetable, databaseTime } = store;
  const webhooks = await db.selectFrom("webhooks").select(["id", "types", "last_event"]).execute();
  for (const { id: webhook, types, last_event } of webhooks) {
    const later = db.selectFrom("events").select(["id", "type"]).where("id", ">", last_event);
    const events = await later.orderBy("id").limit(EVENTS_AT_ONCE).execute();
    if (events.length === 0) continue;
    const wanted: string[] | null = JSON.parse(types);
    await db.transaction().execute(async (trx) => {
      const advance = trx
        .updateTable("webhooks")
        .set({ last_event: events.at(-1)?.id })
        .where("id", "=", webhook);
      // Another process may have been quicker.
      if ((await advance.where("last_event", "=", last_event).executeTakeFirst()).numUpdatedRows === 0n) return;
      for (const { id: event } of events.filter(({ type }) => wanted?.includes(type) ?? true)) {
        const id = randomUUID();
        await trx
          .insertInto("deliveries")
          .values({ id, webhook, event, status: "pending", tries: 0, due: databaseTime, attempts: "[]" })
          .execute();
        await timetable.add(trx, id, 0);
      }
    });
  }
  return webhooks.length > 0;
}

/** The delivery comes up again after `leaseMs` unless its attempt is settled, so a crash loses none. */
export function claimDelivery(store: Store, leaseMs: number): Promise<ClaimedDelivery | undefined> {
  return store.db.transaction().execute(async (trx) => {
    for (let id = await store.timetable.take(trx); id !== undefined; id = await store.timetable.take(trx)) {
      const row = await trx
        .selectFrom("deliveries")
        .innerJoin("webhooks", "webhooks.id", "webhook")
        .innerJoin("events", "events.id", "event")
        .selectAll("events")
        .select(["url", "secret", "tries"])
        .where("deliveries.id", "=", id)
        .executeTakeFirst();
      const tries = (row?.tries ?? 0) + 1;
      await reschedule(store, trx, id, row && leaseMs, { tries });
      if (row) return { id, url: row.url, secret: row.secret, event: eventOf(row), tries };
    }
    return undefined;
  });
}

/** `next` is how it ended, or the milliseconds until it is tried again. */
export function settleDelivery(
  store: Store,
  id: string,
  attempt: Delivery["attempts"][number],
  next: "delivered" | "failed" | number,
): Promise<void> {
  return store.db.transaction().execute(async (trx) => {
    const isOver = typeof next === "string";
    const row = await reschedule(store, trx, id, isOver ? undefined : next, { status: isOver ? next : "pending" });
    const attempts = JSON.stringify([...JSON.parse(row?.attempts ?? "[]"), attempt].slice(-ATTEMPTS_KEPT));
    await trx.updateTable("deliveries").set({ attempts }).where("id", "=", id).execute();
  });
}

/** Starts it afresh, whatever became of it. */
export function redeliver(store: Store, webhook: string, id: string): Promise<Delivery | undefined> {
  return store.db.transaction().execute(async (trx) => {
    const own = trx.selectFrom("deliveries").select("id").where("webhook", "=", toColumn(webhook));
    if (!(await own.where("id", "=", toColumn(id)).executeTakeFirst())) return undefined;
    const row = await reschedule(store, trx, id, 0, { status: "pending", tries: 0 });
    return row && deliveryOf(row);
  });
}

async function reschedule(
  { timetable, databaseTime }: Store,
  trx: Db,
  id: string,
  delayMs: number | undefined,
  change: Partial<Pick<Tables["deliveries"], "status" | "tries">>,
): Promise<Tables["deliveries"] | undefined> {
  await timetable.remove(trx, id);
  if (delayMs !== undefined) await timetable.add(trx, id, delayMs);
  const due = delayMs === undefined ? null : sql<number>`${databaseTime} + ${delayMs}`;
  return trx
    .updateTable("deliveries")
    .set({ ...change, due })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
}

/** Newest first. */
export async function listDeliveries(
  { db }: Store,
  webhook: string,
  query: Paging & { status?: Delivery["status"] | undefined },
): Promise<Page<Delivery>> {
  const size = pageSize(query);
  let select = db.selectFrom("deliveries").selectAll().where("webhook", "=", toColumn(webhook));
  if (query.status) select = select.where("status", "=", query.status);
  const rows = await select
    .where("event", "<=", readCursor(query, 1)?.[0] ?? Number.MAX_SAFE_INTEGER)
    .orderBy("event", "desc")
    .limit(size + 1)
    .execute();
  return toPage(rows.map(deliveryOf), size, ({ event }) => [event]);
}

function deliveryOf({ id, event, status, due, attempts }: Tables["deliveries"]): Delivery {
  const nextAttemptAt = due === null ? null : new Date(due).toISOString();
  return { id, event, status, nextAttemptAt, attempts: JSON.parse(attempts) };
}
