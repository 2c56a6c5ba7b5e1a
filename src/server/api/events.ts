import { z } from "zod";
import {
  deliverySchema,
  eventSchema,
  eventTypeSchema,
  webhookRequestSchema,
  webhookSchema,
} from "../../store/registry-views.js";
import { type Api, endpoint } from "./endpoint.js";
import { jsonBody } from "./json-body.js";
import { json, PAGING, pageOf } from "./schemas.js";

const ADMIN = { scopes: ["admin"] } as const;
const WEBHOOK = webhookSchema.meta({ id: "Webhook" });
const DELIVERY = deliverySchema.meta({ id: "Delivery" });

export function addEventRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/events",
      operationId: "listEvents",
      summary: "Read the feed, oldest first",
      description:
        "Passing the last id that was handled as `after` skips no event. It needs a token even when reads are public.",
      scopes: ["read"],
      query: z.strictObject({
        after: z.coerce.number().int().min(0).optional(),
        type: eventTypeSchema.optional(),
        ...PAGING,
      }),
      responses: { 200: json("A page of events.", pageOf(eventSchema.meta({ id: "Event" }))) },
    },
    async ({ service, c, caller, query }) => c.json(await service.events(query, caller)),
  );

  const body = jsonBody(webhookRequestSchema);
  endpoint(
    api,
    {
      ...ADMIN,
      method: "post",
      path: "/v1/webhooks",
      operationId: "addWebhook",
      summary: "Have events sent to an address from now on, as Standard Webhooks",
      request: body.request,
      responses: {
        201: json("The webhook, with its secret shown this once.", webhookSchema.extend({ secret: z.string() })),
      },
    },
    async ({ service, c, caller }) => c.json(await service.addWebhook(await body.read(c), caller), 201),
  );

  endpoint(
    api,
    {
      ...ADMIN,
      method: "get",
      path: "/v1/webhooks",
      operationId: "listWebhooks",
      summary: "List webhooks",
      responses: { 200: json("All of them.", z.object({ items: z.array(WEBHOOK) })) },
    },
    async ({ service, c, caller }) => c.json({ items: await service.webhooks(caller) }),
  );

  endpoint(
    api,
    {
      ...ADMIN,
      method: "delete",
      path: "/v1/webhooks/{id}",
      operationId: "removeWebhook",
      summary: "Remove a webhook and its deliveries",
      responses: { 200: json("The webhook that was removed.", WEBHOOK) },
    },
    async ({ service, c, caller, param }) => c.json(await service.removeWebhook(param("id"), caller)),
  );

  endpoint(
    api,
    {
      ...ADMIN,
      method: "get",
      path: "/v1/webhooks/{id}/deliveries",
      operationId: "listDeliveries",
      summary: "Read a webhook's delivery log, newest first",
      query: z.strictObject({ status: deliverySchema.shape.status.optional(), ...PAGING }),
      responses: { 200: json("A page of deliveries.", pageOf(DELIVERY)) },
    },
    async ({ service, c, caller, param, query }) => c.json(await service.deliveries(param("id"), query, caller)),
  );

  endpoint(
    api,
    {
      ...ADMIN,
      method: "post",
      path: "/v1/webhooks/{id}/deliveries/{delivery}/redeliveries",
      operationId: "redeliver",
      summary: "Send a delivery again, with a fresh round of retries",
      responses: { 202: json("The delivery, now pending.", DELIVERY) },
    },
    async ({ service, c, caller, param }) =>
      c.json(await service.redeliver(param("id"), param("delivery"), caller), 202),
  );
}
