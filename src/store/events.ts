import { pageSize, readCursor, toPage } from "./paging.js";
import type { EventQuery, FeedEvent } from "./registry-views.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Page } from "./views.js";

type Unstamped<Each> = Each extends FeedEvent ? Pick<Each, "type" | "data"> : never;

/** Only within `withChain`. Its lock lasts until the commit, so ids become visible in order and a reader skips none. */
export async function addEvent(trx: Db, at: string, { type, data }: Unstamped<FeedEvent>): Promise<void> {
  await trx
    .insertInto("events")
    .values({ at, type, data: JSON.stringify(data) })
    .execute();
}

export function eventOf({ id, type, at, data }: Omit<Tables["events"], "id"> & { id: number }): FeedEvent {
  return { id, type, timestamp: at, data: JSON.parse(data) } as FeedEvent;
}

/** Oldest first. */
export async function listEvents({ db }: Store, query: EventQuery): Promise<Page<FeedEvent>> {
  const size = pageSize(query);
  const first = Math.max(readCursor(query, 1)?.[0] ?? 0, (query.after ?? 0) + 1);
  let select = db.selectFrom("events").selectAll().where("id", ">=", first);
  if (query.type) select = select.where("type", "=", query.type);
  const rows = await select
    .orderBy("id")
    .limit(size + 1)
    .execute();
  return toPage(rows.map(eventOf), size, ({ id }) => [id]);
}

export async function lastEventId(db: Db): Promise<number> {
  return (await db.selectFrom("events").select("id").orderBy("id", "desc").limit(1).executeTakeFirst())?.id ?? 0;
}
