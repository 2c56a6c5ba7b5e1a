import { createAccess } from "../../server/access.js";
import { createBaseApp } from "../../server/base-app.js";
import { JobWorker } from "../../server/job-worker.js";
import { listen } from "../../server/listen.js";
import type { ProcessFlags } from "../service-options.js";
import { environmentToken, runProcess } from "../service-process.js";

export async function workerAction(flags: ProcessFlags): Promise<void> {
  await runProcess("worker", flags, async (runtime) => {
    const access = createAccess(runtime.store, { public: false, limits: runtime.limits }, environmentToken());
    const { host, port } = flags;
    const listener = port === undefined ? undefined : await listen(createBaseApp(runtime, access), host, port);
    console.log(listener ? `twokey worker is listening on ${listener.url}` : "twokey worker has started");
    return { listener, worker: new JobWorker(runtime) };
  });
}
