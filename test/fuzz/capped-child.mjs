import { Worker } from "node:worker_threads";

const [module, megabytes] = process.argv.slice(2);

// The heap limit leaves out buffers and native parsers, and a busy main thread cannot watch itself or its parent.
const WATCH = `setInterval(() => {
  if (process.memoryUsage.rss() > ${megabytes} * 2 ** 20 || process.ppid !== ${process.ppid}) process.kill(process.pid, "SIGKILL");
}, 50);`;
new Worker(WATCH, { eval: true }).unref();

const { attempt } = await import(module);
process.on("message", async (args) => {
  const before = process.cpuUsage();
  const answer = await attempt(...args).then(
    (outcome) => ({ outcome }),
    (error) => ({ fault: error.stack }),
  );
  const { user, system } = process.cpuUsage(before);
  process.send({ ...answer, cpuMs: (user + system) / 1000 });
});
process.send({});
