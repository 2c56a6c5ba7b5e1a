import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { oldestJobAge } from "../store/job-list.js";
import type { Runtime } from "./runtime.js";

const DATABASE_WAIT_MS = 3000;
/** An unready process gets no writes to prove that there is room again, so the mark has to fade. */
const FULL_FOR_MS = 30_000;

export const readinessSchema = z.object({
  ready: z.boolean(),
  draining: z.boolean(),
  database: z.enum(["ok", "unavailable", "full"]),
  queue: z.enum(["ok", "failing"]).describe("Failing when this process cannot take jobs. The log has the cause."),
  saturated: z.boolean().describe("Whether there are as many runs as slots, or more. It does not affect `ready`."),
  runs: z.object({
    slots: z.number().int().describe("For quick runs, and as many again for long ones."),
    quick: z.number().int(),
    long: z.number().int(),
    waiting: z.number().int(),
  }),
  oldestJobAgeSeconds: z.number().nullable().describe("Of those queued or running. Null when the database is away."),
  model: z.object({
    status: z.enum(["none", "loading", "ok", "degraded", "failed"]),
    fault: z.string().optional().describe("Such as bad_key or model_not_found. The log has the message."),
  }),
});
export type Readiness = z.infer<typeof readinessSchema>;

export async function readiness(runtime: Runtime): Promise<Readiness> {
  const { store, health, runners, draining, fullSince, queueFailing } = runtime;
  const oldestJobAgeSeconds = await Promise.race([
    oldestJobAge(store).catch(() => null),
    setTimeout(DATABASE_WAIT_MS, null, { ref: false }),
  ]);
  const full = fullSince !== undefined && Date.now() - fullSince < FULL_FOR_MS;
  const database = oldestJobAgeSeconds === null ? "unavailable" : full ? "full" : "ok";
  const model = health.state;
  const runs = runners.runs.load;
  return {
    ready: !draining && database === "ok" && !queueFailing && model.status !== "failed" && model.status !== "loading",
    draining,
    database,
    queue: queueFailing ? "failing" : "ok",
    saturated: runs.quick + runs.long + runs.waiting >= runs.slots,
    runs,
    oldestJobAgeSeconds,
    model,
  };
}
