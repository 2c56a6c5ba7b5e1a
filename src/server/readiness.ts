import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import type { Runtime } from "./runtime.js";

const DATABASE_WAIT_MS = 3000;
/** An unready process gets no writes to prove that there is room again, so the mark has to fade. */
const FULL_FOR_MS = 30_000;

export const readinessSchema = z.object({
  ready: z.boolean(),
  draining: z.boolean(),
  database: z.enum(["ok", "unavailable", "full"]),
  model: z.object({
    status: z.enum(["none", "loading", "ok", "degraded", "failed"]),
    fault: z.string().optional().describe("Such as bad_key or model_not_found. The log has the message."),
  }),
});
export type Readiness = z.infer<typeof readinessSchema>;

export async function readiness({ store, health, draining, fullSince }: Runtime): Promise<Readiness> {
  const answers = await Promise.race([
    store.db
      .selectFrom("head")
      .select("seq")
      .execute()
      .then(Boolean, () => false),
    setTimeout(DATABASE_WAIT_MS, false, { ref: false }),
  ]);
  const full = fullSince !== undefined && Date.now() - fullSince < FULL_FOR_MS;
  const database = answers ? (full ? "full" : "ok") : "unavailable";
  const model = health.state;
  const ready = !draining && database === "ok" && model.status !== "failed" && model.status !== "loading";
  return { ready, draining, database, model };
}
