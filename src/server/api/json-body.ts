import type { RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { z } from "zod";
import { parseInput } from "../../triage/input.js";
import { bodyReader } from "../read-body.js";
import { parseBody } from "../work/read-request.js";

const withBody = bodyReader(256 * 1024);

/** A small JSON body: its part of the OpenAPI document, and its reader. */
export function jsonBody<Schema extends z.ZodType>(
  schema: Schema,
): { request: Pick<NonNullable<RouteConfig["request"]>, "body">; read(c: Context): Promise<z.infer<Schema>> } {
  return {
    request: { body: { required: true, content: { "application/json": { schema } } } },
    read: (c) => withBody(c.req.raw, async ({ bytes }) => parseInput(schema, parseBody(bytes)) as z.infer<Schema>),
  };
}
