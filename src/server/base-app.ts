import { OpenAPIHono } from "@hono/zod-openapi";
import { requestId } from "hono/request-id";
import { routePath } from "hono/route";
import { addProbes } from "./api/probes.js";
import { notFound, toProblem } from "./problem.js";
import type { Runtime } from "./runtime.js";
import type { Access } from "./service.js";

const PROBES = new Set(["/healthz", "/readyz", "/metrics"]);

/** Logs, metrics, errors and probes. A worker serves this alone. */
export function createBaseApp(runtime: Runtime, access: Access): OpenAPIHono {
  const { log, metrics } = runtime;
  const app = new OpenAPIHono();
  app.use(requestId({ limitLength: 64 }), async (c, next) => {
    const started = performance.now();
    await next();
    c.header("x-request-id", c.get("requestId"));
    c.header("x-content-type-options", "nosniff");
    if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
    if (runtime.draining) c.header("connection", "close");

    runtime.observe(c.error);
    const ms = performance.now() - started;
    const { status } = c.res;
    // The route's pattern and never its path, of which there is no end. Queries and bodies are not logged.
    const route = routePath(c);
    metrics.request({ method: c.req.method, route, status }, ms / 1000);
    // A link's key is as secret as a token.
    const path = c.req.path.replace(/(\/shared\/)[^/]+/, "$1:key");
    const entry = { request: c.get("requestId"), method: c.req.method, path, status, ms: Math.round(ms) };
    if (status >= 500 && c.error) log.error({ ...entry, err: c.error }, "request failed");
    else log[PROBES.has(route) ? "debug" : "info"](entry, "request");
  });
  app.onError((error) => toProblem(error).toResponse());
  app.notFound(() => notFound("route").toResponse());
  addProbes(app, runtime, access);
  return app;
}
