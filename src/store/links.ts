import { randomBytes, randomUUID } from "node:crypto";
import { sql } from "kysely";
import { sha256, toColumn } from "./columns.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { LinkOptions, SharedLink } from "./registry-views.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Page, Paging } from "./views.js";

export type LinkRequest = LinkOptions & ({ runId: string } | { artifact: string });

function linkOf({ id, target, at, token, expires_at, revoked_at }: Omit<Tables["links"], "number">): SharedLink {
  return { id, ...JSON.parse(target), createdAt: at, createdBy: token, expiresAt: expires_at, revokedAt: revoked_at };
}

/** Like a token, its key is stored only as a hash. */
export async function addLink(
  store: Store,
  request: LinkRequest,
  token: string,
): Promise<SharedLink & { key: string }> {
  const { expiresIn, ...target } = request;
  const [key, now] = [randomBytes(32).toString("base64url"), store.clock()];
  const row = {
    id: randomUUID(),
    sha256: sha256(key),
    at: now.toISOString(),
    token,
    target: JSON.stringify(target),
    expires_at: expiresIn === undefined ? null : new Date(now.getTime() + expiresIn * 1000).toISOString(),
    revoked_at: null,
  };
  await store.db.insertInto("links").values(row).execute();
  return { ...linkOf(row), key };
}

/** Undefined once it has expired, or it or the token that made it has been revoked. */
export async function openLink({ db, clock }: Store, key: string): Promise<SharedLink | undefined> {
  const row = await db
    .selectFrom("links")
    .selectAll()
    .where("sha256", "=", sha256(key))
    .where("revoked_at", "is", null)
    .where((eb) => eb("expires_at", "is", null).or("expires_at", ">", clock().toISOString()))
    .where(sql<boolean>`not exists (select 1 from revocations where name = links.token)`)
    .executeTakeFirst();
  return row && linkOf(row);
}

/** Newest first. With `token`, only those that it made. */
export async function listLinks({ db }: Store, paging: Paging, token?: string): Promise<Page<SharedLink>> {
  const size = pageSize(paging);
  const all = db.selectFrom("links").selectAll();
  const rows = await (token === undefined ? all : all.where("token", "=", token))
    .where("number", "<=", readCursor(paging, 1)?.[0] ?? Number.MAX_SAFE_INTEGER)
    .orderBy("number", "desc")
    .limit(size + 1)
    .execute();
  const { items, next } = toPage(rows, size, ({ number }) => [number]);
  return { items: items.map(linkOf), next };
}

/** With `token`, only one that it made. */
export async function revokeLink({ db, clock }: Store, id: string, token?: string): Promise<SharedLink | undefined> {
  const update = db
    .updateTable("links")
    .set({ revoked_at: sql`coalesce(revoked_at, ${clock().toISOString()})` })
    .where("id", "=", toColumn(id));
  const row = await (token === undefined ? update : update.where("token", "=", token))
    .returningAll()
    .executeTakeFirst();
  return row && linkOf(row);
}
