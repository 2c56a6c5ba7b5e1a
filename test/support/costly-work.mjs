// Loaded into the built command line with --import. In its child processes, a run that names one of the COSTS below
// really spins or really fills the memory before it is examined, as it would through a hole in the checker's budgets.
import { existsSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

export const WITH_COSTLY_WORK = { NODE_OPTIONS: `--import=${import.meta.url}` };

const hoard = [];
const COSTS = {
  spin() {
    for (;;);
  },
  heap() {
    for (;;) hoard.push(new Array(100_000).fill(hoard.length));
  },
  buffers() {
    for (;;) hoard.push(Buffer.alloc(4 * 1024 ** 2, 1));
  },
  stack: () => 1 + COSTS.stack(),
  slow() {
    while (!existsSync(process.env.SLOW_UNTIL_FILE));
  },
};

const pay = (text) => COSTS[/costly-(\w+)/.exec(text)?.[1]]?.();

if (isMainThread && process.argv[1]?.endsWith("child.js")) {
  const { TASKS } = await import("../../dist/server/work/tasks.js");
  const { examine, examineLocal, manifestLocal, render } = TASKS;
  const paying = (task) => (input, host) => {
    pay(input.path ?? input.input?.subject?.name ?? input.view?.setting?.url ?? "");
    return task(input, host);
  };
  Object.assign(TASKS, {
    examineLocal: paying(examineLocal),
    manifestLocal: paying(manifestLocal),
    render: paying(render),
  });
  TASKS.examine = async (input, host) => {
    const upload = await host.upload();
    pay(Buffer.from(upload.bytes.subarray(0, 4096)).toString());
    return examine(input, { upload: async () => upload, unpacked: host.unpacked, manifest: host.manifest });
  };
}
