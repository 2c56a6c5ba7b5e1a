import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

// Plain JavaScript, because the benchmarks use it too. It runs the built command line.

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** The developer's own settings and keys must not reach a test. */
const environment = (env) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(TWOKEY|GEMINI|GOOGLE|OPENAI)_/.test(name))),
  ...env,
});

/** Starts `twokey ARGS…`. `url` resolves once it listens. `main` names another build. */
export function launch(args, env = {}, main = MAIN) {
  const child = spawn(process.execPath, [main, ...args], { env: environment(env), stdio: ["ignore", "pipe", "pipe"] });
  running.add(child);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] = (output[name] + text).slice(-200_000);
    });
  }
  const exited = once(child, "close").then(([code]) => {
    running.delete(child);
    return code;
  });
  const url = new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /listening on (\S+)\n/.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    exited.then((code) => reject(new Error(`twokey ${args[0]} ended with ${code}: ${output.stderr}`)));
  });
  // A process that is killed while it starts never listens, and nobody may be waiting.
  url.catch(() => {});
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  return { pid: child.pid, url, output, stop };
}

/** Starts `twokey serve ARGS…` on a free port, and waits until it listens. */
export async function startServer(args, env, main) {
  const server = launch(["serve", "--port", "0", ...args], env, main);
  return { ...server, url: await server.url };
}

/** Runs `twokey ARGS…` to its end. */
export function runCommand(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { env: environment(env) }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
}
