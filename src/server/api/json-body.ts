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
  { required } = { required: true },
): { request: Pick<NonNullable<RouteConfig["request"]>, "body">; read(c: Context): Promise<z.infer<Schema>> } {
  return {
    request: { body: { required, content: { "application/json": { schema } } } },
    async read({ req }) {
      const parse = (body: unknown): z.infer<Schema> => parseInput(schema, body) as z.infer<Schema>;
      if (!required && req.header("content-type") === undefined && !Number(req.header("content-length")))
        return parse({});
      return withBody(req.raw, async ({ bytes }) => parse(required || bytes.length > 0 ? parseBody(bytes) : {}));
    },
  };
}
