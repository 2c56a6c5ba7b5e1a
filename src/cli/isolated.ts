import { ProcessPool } from "../server/pool/process-pool.js";
import { IN_PROCESS, type Runner, type TASKS, type TaskName } from "../server/work/tasks.js";
import type { WorkFlags } from "./service-options.js";

/** Does one task in a child process, so that input past a limit is refused and cannot abort the command. */
export async function isolated<Name extends TaskName>(
  { runTimeout, runMemory }: Partial<WorkFlags>,
  name: Name,
  input: Parameters<(typeof TASKS)[Name]>[0],
): Promise<Awaited<ReturnType<(typeof TASKS)[Name]>>> {
  const run = async (runner: Runner): ReturnType<typeof isolated<Name>> => await runner.run(name, input, { owner: "" });
  if (runTimeout === undefined || runMemory === undefined) return run(IN_PROCESS);
  const pool = new ProcessPool({ slots: 1, runSeconds: runTimeout, runBytes: runMemory });
  return run(pool).finally(() => pool.close());
}
