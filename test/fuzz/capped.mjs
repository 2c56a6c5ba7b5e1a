import { fork } from "node:child_process";

/**
 * Calls the `attempt` that a module exports, in a child process. A call that passes a cap ends the child, and the next
 * call gets a new one. Each gives `{ outcome, cpuMs }` or `{ fault }`.
 */
export function openCapped(module, { seconds, megabytes }) {
  let child;
  const next = (timeout) =>
    new Promise((resolve) => {
      let fault;
      const timer = setTimeout(() => {
        fault = `no answer in ${timeout} seconds`;
        child.kill("SIGKILL");
      }, timeout * 1000);
      const settle = (answer) => {
        clearTimeout(timer);
        child.removeAllListeners("message").removeAllListeners("exit");
        resolve(answer);
      };
      child.on("message", (answer) => fault ?? settle(answer));
      child.on("exit", (code, signal) => {
        const cause = signal === "SIGKILL" || signal === "SIGABRT" ? `, as it does past ${megabytes} MB` : "";
        settle({ fault: fault ?? `the process ended with ${code ?? signal}${cause}` });
        child = undefined;
      });
    });

  async function start() {
    child = fork(new URL("capped-child.mjs", import.meta.url), [module, megabytes], {
      execArgv: [`--max-old-space-size=${megabytes}`],
      serialization: "advanced",
    });
    const { fault } = await next(120);
    if (fault) throw new Error(`${module} could not be loaded: ${fault}`);
  }

  return {
    async attempt(...args) {
      if (!child) await start();
      child.send(args);
      return next(seconds);
    },
    close: () => child?.kill("SIGKILL"),
  };
}
