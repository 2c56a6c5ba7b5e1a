import type { Upload } from "../../store/jobs.js";
import type { DocumentKind } from "../../store/tables.js";
import type * as Intake from "./intake-tasks.js";
import type * as Local from "./local-tasks.js";
import type * as Reads from "./read-tasks.js";
import type * as Runs from "./run-tasks.js";

export interface SealedDocument {
  readonly source: string;
  readonly name: string;
  /** As stored, still compressed. */
  readonly parts: Uint8Array[];
}

/** What a task may ask of the process that ordered it. Large input is asked for, so that waiting work holds none. */
export interface Host {
  upload(): Promise<Upload>;
  /** Says what a form's text fields hold, so that a refused form can be shown again. */
  typed(fields: Record<string, string>): Promise<void>;
  /** Says how many bytes the run's archives have unpacked to. */
  unpacked(bytes: number): Promise<void>;
  manifest(key: string): Promise<Uint8Array | undefined>;
  documents(seq: number, kind: DocumentKind): Promise<SealedDocument[]>;
}

const MODULES = {
  intake: (): Promise<typeof Intake> => import("./intake-tasks.js"),
  runs: (): Promise<typeof Runs> => import("./run-tasks.js"),
  reads: (): Promise<typeof Reads> => import("./read-tasks.js"),
  local: (): Promise<typeof Local> => import("./local-tasks.js"),
};

type Task = (input: never, host: Host) => Promise<unknown>;

function from<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  return (async (input: never, host: Host) => ((await load())[name] as Task)(input, host)) as Module[Name];
}

/** All work on untrusted input. What goes in and out is plain data, and a process loads only what it uses. */
export const TASKS = {
  async preload(kind: keyof Runners | undefined): Promise<void> {
    if (kind) await MODULES[kind]();
  },
  inspect: from(MODULES.intake, "inspect"),
  examine: from(MODULES.runs, "examineUpload"),
  remaining: from(MODULES.runs, "remainingOf"),
  conclude: from(MODULES.runs, "concludeRun"),
  render: from(MODULES.reads, "render"),
  maskNote: from(MODULES.reads, "maskNote"),
  examineLocal: from(MODULES.local, "examineLocal"),
  manifestLocal: from(MODULES.local, "manifestLocal"),
  maskLocal: from(MODULES.local, "maskLocal"),
};

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;

export interface Order {
  /** Owners share the slots evenly. */
  readonly owner: string;
  readonly host?: Partial<Host>;
  /** Stops the work and frees its slot. */
  readonly signal?: AbortSignal | undefined;
  /** Shared by the tasks of one run, which have one time limit between them. */
  readonly spent?: { ms?: number };
  /** Called once the work has turned out not to be quick. */
  readonly onLong?: (() => void) | undefined;
}

export interface Load {
  /** For quick work, and as many again for long work. */
  readonly slots: number;
  readonly quick: number;
  readonly long: number;
  readonly waiting: number;
}

export interface Runner {
  run<Name extends TaskName>(name: Name, input: Parameters<Tasks[Name]>[0], order: Order): ReturnType<Tasks[Name]>;
  readonly load: Load;
}

/** Each has processes of its own, so that none waits for another. */
export type Runners = Readonly<Record<"intake" | "runs" | "reads", Runner>>;

/** Runs tasks on the spot, with no limits. */
export const IN_PROCESS: Runner = {
  run: ((name: TaskName, input: never, { host }: Order) => (TASKS[name] as Task)(input, host as Host)) as Runner["run"],
  load: { slots: 1, quick: 0, long: 0, waiting: 0 },
};
