import { type ChildProcess, fork } from "node:child_process";
import { type BirpcReturn, createBirpc } from "birpc";
import { TwokeyError } from "../../domain/errors.js";
import { Problem } from "../problem.js";
import type { Host, TaskName } from "../work/tasks.js";
import { type ChildCalls, OUT_OF_MEMORY, type ParentCalls } from "./protocol.js";

const MB = 1024 ** 2;
/** The heap that twokey's own code and data take. */
const OWN_HEAP_MB = 48;
/** A child needs no credentials and no network, and loading certificates would slow its start. */
const NOT_FOR_CHILDREN = /^(TWOKEY_|PG|NODE_EXTRA_CA_CERTS$)|_(KEY|TOKEN)$/;
const LAST_WORDS = 8000;
const V8_IS_FULL = /invalid (array length|size|table size)|allocation failed/i;
/** A process raises these in itself, as a native parser does that overflows its stack. */
const CRASHES = ["SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGTRAP"];

function engineFlags(megabytes: number): string[] {
  const share = (divisor: number, most: number): number => Math.min(Math.ceil(megabytes / divisor), most);
  return [
    // Below the whole limit, so that garbage is collected before the watchdog counts it.
    `--max-old-space-size=${Math.ceil(megabytes * 0.75) + OWN_HEAP_MB}`,
    // Most of a run's objects then die before a collection has to move them, and full collections are rare.
    `--max-semi-space-size=${share(32, 64)}`,
    `--min-semi-space-size=${share(64, 32)}`,
    `--initial-old-space-size=${share(16, 128)}`,
    // The other cores have runs of their own.
    "--single-threaded-gc",
    // Each process compiles the hot code anew, and deep inlining costs more there than it gains.
    "--max-inlined-bytecode-size-cumulative=200",
  ];
}

/** One child process, which does one task at a time. */
export class WorkProcess {
  /** False once it has ended, or holds so much memory that the next task would be short of it. */
  usable = true;
  /** How many of its questions to the host are open. That time is not the task's. */
  asking = 0;
  /** As its watchdog last reported. */
  cpuMs = 0;
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  readonly #rpc: BirpcReturn<ChildCalls, ParentCalls>;
  readonly #memoryBytes: number;
  #host: Partial<Host> = {};

  constructor(memoryBytes: number) {
    this.#memoryBytes = memoryBytes;
    const child = fork(new URL("./child.js", import.meta.url), [`${memoryBytes}`, `${process.pid}`], {
      execArgv: engineFlags(memoryBytes / MB),
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_FOR_CHILDREN.test(name))),
      serialization: "advanced",
      // The command line may name /dev/stdin as an archive.
      stdio: ["inherit", "pipe", "pipe", "ipc"],
    });
    this.#child = child;
    this.#rpc = createBirpc<ChildCalls, ParentCalls>(
      { ask: (name, args) => this.#answer(name, args) },
      // A message to a dead process is dropped. Its end says more than the broken pipe would.
      { post: (data) => void child.send(data, () => {}), on: (heard) => void child.on("message", heard), timeout: -1 },
    );
    child.stdout?.on("data", (lines: Buffer) => {
      this.cpuMs = Number(lines.toString().trimEnd().split("\n").at(-1)) || this.cpuMs;
    });
    let lastWords = "";
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      lastWords = (lastWords + text).slice(-LAST_WORDS);
    });
    child.on("error", (error) => this.kill(error));
    this.ended = new Promise((resolve) =>
      child.once("close", (code, signal) => {
        this.kill(this.#causeOfDeath(`${signal ?? code}`, lastWords));
        resolve();
      }),
    );
  }

  async run(name: TaskName, input: unknown, host: Partial<Host> = {}): Promise<unknown> {
    this.#host = host;
    const { outcome, grownBytes } = await this.#rpc.run(name, input).finally(() => {
      this.#host = {};
    });
    if (grownBytes > this.#memoryBytes / 4) this.usable = false;
    if ("output" in outcome) return outcome.output;
    if ("refusal" in outcome) throw new TwokeyError(outcome.refusal.code, outcome.refusal.message);
    throw new Problem(outcome.problem.status, outcome.problem.code, outcome.problem.message);
  }

  /** The task in hand fails with `reason`. */
  kill(reason: unknown = new Error("The work's process was stopped.")): void {
    this.usable = false;
    this.#child.kill("SIGKILL");
    if (this.#rpc.$closed) return;
    this.#rpc.$rejectPendingCalls(({ reject }) => reject(reason));
    this.#rpc.$close();
  }

  async #answer(name: keyof Host, args: unknown[]): Promise<unknown> {
    this.asking++;
    try {
      return await (this.#host[name] as (...args: unknown[]) => unknown)(...args);
    } catch (error) {
      // Passed through the child, a database's error would lose its code.
      return this.kill(error);
    } finally {
      this.asking--;
    }
  }

  #causeOfDeath(how: string, lastWords: string): Error {
    if (lastWords.includes(OUT_OF_MEMORY) || V8_IS_FULL.test(lastWords)) {
      const limit = `${Math.round(this.#memoryBytes / MB)} MB`;
      return new TwokeyError("limit_exceeded", `the work needs more than ${limit} of memory (--run-memory)`);
    }
    if (CRASHES.includes(how)) {
      return new TwokeyError("limit_exceeded", `the input crashed the process that was reading it (${how})`);
    }
    return new Error(`The work's process ended with ${how}. ${lastWords}`);
  }
}
