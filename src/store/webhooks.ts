import { randomBytes, randomUUID } from "node:crypto";
import { withChain } from "./chain.js";
import { toColumn } from "./columns.js";
import { lastEventId } from "./events.js";
import type { Webhook, WebhookRequest } from "./registry-views.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";

function webhookOf({ id, url, types, at, token }: Tables["webhooks"]): Webhook {
  return { id, url, types: JSON.parse(types), createdAt: at, createdBy: token };
}

/** It is sent the events from now on. */
export function addWebhook(
  store: Store,
  request: WebhookRequest,
  token: string,
): Promise<Webhook & { secret: string }> {
  return withChain(store, async (trx) => {
    const row = {
      id: randomUUID(),
      at: store.clock().toISOString(),
      token,
      url: new URL(request.url).href,
      secret: `whsec_${randomBytes(32).toString("base64")}`,
      types: JSON.stringify(request.types ?? null),
      last_event: await lastEventId(trx),
    };
    await trx.insertInto("webhooks").values(row).execute();
    return { ...webhookOf(row), secret: row.secret };
  });
}

export async function listWebhooks({ db }: Store): Promise<Webhook[]> {
  return (await db.selectFrom("webhooks").selectAll().orderBy("at").orderBy("id").execute()).map(webhookOf);
}

/** With its deliveries. Their places in the timetable are dropped as they come up. */
export function removeWebhook({ db }: Store, id: string): Promise<Webhook | undefined> {
  return db.transaction().execute(async (trx) => {
    const row = await trx.deleteFrom("webhooks").where("id", "=", toColumn(id)).returningAll().executeTakeFirst();
    await trx.deleteFrom("deliveries").where("webhook", "=", toColumn(id)).execute();
    return row && webhookOf(row);
  });
}
