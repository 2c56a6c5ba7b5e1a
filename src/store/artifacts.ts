import { sql } from "kysely";
import { TwokeyError } from "../domain/errors.js";
import { likeLiteral } from "./columns.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { ArtifactQuery } from "./registry-views.js";
import { runsAt, type StoredRun } from "./runs.js";
import type { Store } from "./store.js";
import type { Page } from "./views.js";

/** Each artifact's current run. */
export async function listArtifacts(store: Store, query: ArtifactQuery): Promise<Page<StoredRun>> {
  const { search, badge, sort, cursor } = query;
  const size = pageSize(query);
  let select = store.db.selectFrom("artifacts").select(["seq", "sort_name"]);
  if (badge) select = select.where("badge", "=", badge);
  if (search) select = select.where(sql<boolean>`search like ${`%${likeLiteral(search)}%`} escape '!'`);
  select =
    sort === "recent"
      ? select.where("seq", "<=", readCursor(query, 1)?.[0] ?? Number.MAX_SAFE_INTEGER).orderBy("seq", "desc")
      : select.where("sort_name", ">=", cursor ? nameAt(cursor) : "").orderBy("sort_name");
  const rows = await select.limit(size + 1).execute();
  const { items, next } = toPage(rows, size, ({ seq, sort_name }) => [sort === "recent" ? seq : sort_name]);
  const runs = await runsAt(
    store,
    items.map(({ seq }) => seq),
  );
  return { items: items.flatMap(({ seq }) => runs.get(seq) ?? []), next };
}

function nameAt(cursor: string): string {
  const name = Buffer.from(cursor, "base64url").toString();
  if (/ [\da-f]{16}$/.test(name) && !name.includes("\0")) return name;
  throw new TwokeyError("invalid_input", "cursor: pass the `next` of an earlier page, unchanged");
}
