import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import type { Caller, Scope } from "../../store/views.js";
import { parseInput } from "../../triage/input.js";
import { unauthorized } from "../access.js";
import { addressOf } from "../address.js";
import { Problem, problemSchema } from "../problem.js";
import type { Service } from "../service.js";

export interface Api {
  readonly app: OpenAPIHono;
  readonly service: Service;
}

interface Endpoint<Query extends z.ZodObject> extends Pick<RouteConfig, "description" | "responses"> {
  readonly method: "get" | "post" | "delete";
  /** With parameters as OpenAPI writes them: /v1/triage/{id}. */
  readonly path: string;
  readonly operationId: string;
  readonly summary: string;
  /** Any one of them will do. */
  readonly scopes: readonly [Scope, ...Scope[]];
  readonly query?: Query;
  /** Described here, and read by the handler. */
  readonly request?: Pick<NonNullable<RouteConfig["request"]>, "body" | "headers">;
}

interface Call<Query> {
  readonly c: Context;
  readonly caller: Caller | undefined;
  /** As this caller sees it. */
  readonly service: Service;
  readonly query: Query;
  param(name: string): string;
}

const NO_QUERY = z.strictObject({});
const PROBLEM = {
  description: "RFC 9457 problem details.",
  content: { "application/problem+json": { schema: problemSchema.meta({ id: "Problem" }) } },
};
export const PROBLEMS = { "4XX": PROBLEM, "5XX": PROBLEM };

/** Adds a route and its part of the OpenAPI document. No route can be added without a scope. */
export function endpoint<Query extends z.ZodObject = typeof NO_QUERY>(
  { app, service }: Api,
  { scopes, query: querySchema, request, responses, ...route }: Endpoint<Query>,
  handle: (call: Call<z.infer<Query>>) => Promise<Response>,
): void {
  const names = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  app.openAPIRegistry.registerPath({
    ...route,
    security: scopes.map((scope) => ({ token: [scope] })),
    request: {
      ...request,
      query: querySchema,
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
    },
    responses: { ...responses, ...PROBLEMS },
  });
  app.on(route.method, honoPath(route.path), async (c) => {
    const caller = await callerOf(c, service);
    service.admit(caller, scopes.find((scope) => service.may(caller, scope)) ?? scopes[0], addressOf(c));
    const query = parseInput(querySchema ?? NO_QUERY, valuesOf(c, querySchema ?? NO_QUERY)) as z.infer<Query>;
    return handle({
      c,
      caller,
      service: service.as(caller, c.req.raw),
      query,
      param: (name) => c.req.param(name) ?? "",
    });
  });
}

export function honoPath(path: string): string {
  return path.replace(/\{(\w+)\}/g, ":$1");
}

/** Taking the first of severity=critical&severity=high would hide findings without a word. */
function valuesOf(c: Context, { shape }: z.ZodObject): Record<string, unknown> {
  const entries = Object.entries(c.req.queries()).map(([name, values]) => {
    if (shape[name] instanceof z.ZodOptional && shape[name].unwrap() instanceof z.ZodArray) return [name, values];
    if (values.length === 1) return [name, values[0]];
    throw new Problem(400, "invalid_input", `${name.slice(0, 100)}: was sent twice, and takes one value`);
  });
  return Object.fromEntries(entries);
}

/** A wrong token is refused even where none is needed, so that its owner finds out. */
export async function callerOf(c: Context, service: Pick<Service, "authenticate">): Promise<Caller | undefined> {
  const header = c.req.header("authorization");
  if (header === undefined) return undefined;
  const token = /^Bearer +(\S.*)$/i.exec(header)?.[1];
  if (token === undefined) throw unauthorized("Send the token as Authorization: Bearer TOKEN.");
  const caller = await service.authenticate(token);
  if (caller === undefined) throw unauthorized("The token is unknown or revoked.");
  return caller;
}
