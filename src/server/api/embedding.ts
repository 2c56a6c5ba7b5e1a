import { z } from "zod";
import type { Api } from "./endpoint.js";

const TEXT = { schema: { type: "string" } } as const;
const [IMAGE, PAGE] = [{ "image/svg+xml": TEXT }, { "text/html": TEXT }];
const OTHER_ERRORS = { default: { description: "A page that names the cause.", content: PAGE } };
const OF_LINK = { params: z.object({ key: z.string().describe("From the link's url.") }) };

/** The pages serve these, since browsers load them. */
export function describeEmbedding({ app: { openAPIRegistry } }: Api): void {
  openAPIRegistry.registerPath({
    method: "get",
    path: "/badge.svg",
    operationId: "getBadge",
    summary: "Get an artifact's raw badge",
    security: [{ token: ["read"] }],
    request: {
      query: z.object({
        artifact: z.string().min(1),
        version: z.string().optional().describe("The current one, unless given."),
      }),
    },
    responses: {
      200: { description: "The badge.", content: IMAGE },
      404: {
        description: "A badge that says Not scanned. Without an artifact, a page.",
        content: { ...IMAGE, ...PAGE },
      },
      ...OTHER_ERRORS,
    },
  });
  openAPIRegistry.registerPath({
    method: "get",
    path: "/shared/{key}",
    operationId: "getSharedPanel",
    summary: "Show a link's panel",
    request: OF_LINK,
    responses: { 200: { description: "The panel, without private notes.", content: PAGE }, ...OTHER_ERRORS },
  });
  openAPIRegistry.registerPath({
    method: "get",
    path: "/shared/{key}/badge.svg",
    operationId: "getSharedBadge",
    summary: "Show a link's badge",
    request: OF_LINK,
    responses: {
      200: { description: "The badge.", content: IMAGE },
      404: { description: "A badge that says Not scanned or Link ended.", content: IMAGE },
      ...OTHER_ERRORS,
    },
  });
}
