import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { sha256 } from "../../store/columns.js";
import { storageFault } from "../../store/faults.js";
import { addressOf } from "../address.js";
import { readiness, readinessSchema } from "../readiness.js";
import type { Runtime } from "../runtime.js";
import type { Access } from "../service.js";
import { callerOf, PROBLEMS } from "./endpoint.js";
import { json } from "./schemas.js";

/** What an orchestrator and a monitor ask of a server and of a worker alike. */
export function addProbes(app: OpenAPIHono, runtime: Runtime, access: Access): void {
  const describe = (path: string, summary: string, more: Pick<RouteConfig, "responses" | "security">): void =>
    app.openAPIRegistry.registerPath({ method: "get", path, operationId: path.slice(1), summary, ...more });

  describe("/healthz", "Whether the process is alive", {
    responses: { 200: json("It is.", z.object({ status: z.literal("ok") })) },
  });
  app.get("/healthz", (c) => c.json({ status: "ok" }));

  const state = readinessSchema.meta({ id: "Readiness" });
  describe("/readyz", "Whether the database and the model can be used", {
    responses: { 200: json("They can.", state), 503: json("One cannot, or the process is stopping.", state) },
  });
  app.get("/readyz", async (c) => {
    const answer = await readiness(runtime);
    return c.json(answer, answer.ready ? 200 : 503);
  });

  describe("/metrics", "Prometheus metrics", {
    security: [{ token: ["read"] }],
    responses: {
      200: { description: "This process's.", content: { "text/plain": { schema: { type: "string" } } } },
      ...PROBLEMS,
    },
  });
  const admitMonitor = monitorGate(access);
  app.get("/metrics", async (c) => {
    await admitMonitor(c);
    return c.body(await runtime.metrics.text(), 200, { "content-type": runtime.metrics.registry.contentType });
  });
}

/** Tokens cannot be looked up while the database is away, so a monitor that got in last time gets in then too. */
function monitorGate(access: Access): (c: Context) => Promise<void> {
  const admitted = new Set<string>();
  return async (c) => {
    const key = sha256(c.req.header("authorization") ?? "");
    try {
      const caller = await callerOf(c, access);
      access.admit(caller, "read", addressOf(c));
      if (caller) admitted.add(key);
    } catch (error) {
      if (storageFault(error) && admitted.has(key)) return;
      admitted.delete(key);
      throw error;
    }
  };
}
