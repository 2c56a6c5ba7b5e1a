import { listDeliveries, redeliver } from "../store/deliveries.js";
import { listEvents } from "../store/events.js";
import type { Store } from "../store/store.js";
import { addWebhook, listWebhooks, removeWebhook } from "../store/webhooks.js";
import { demand } from "./access.js";
import { found } from "./problem.js";
import type { Feed } from "./service.js";

export function createFeed(store: Store): Feed {
  return {
    async events(query, caller) {
      demand(caller, "read");
      return listEvents(store, query);
    },
    addWebhook: async (request, caller) => addWebhook(store, request, demand(caller, "admin").name),
    async webhooks(caller) {
      demand(caller, "admin");
      return listWebhooks(store);
    },
    async removeWebhook(id, caller) {
      demand(caller, "admin");
      return found("webhook", await removeWebhook(store, id));
    },
    async deliveries(id, query, caller) {
      demand(caller, "admin");
      found(
        "webhook",
        (await listWebhooks(store)).find((each) => each.id === id),
      );
      return listDeliveries(store, id, query);
    },
    async redeliver(id, delivery, caller) {
      demand(caller, "admin");
      return found("delivery", await redeliver(store, id, delivery));
    },
  };
}
