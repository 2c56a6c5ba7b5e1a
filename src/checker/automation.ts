import type { FileTree } from "../artifact/file-tree.js";
import { withoutComments } from "./acting-rules.js";
import { filesNamedIn } from "./named-files.js";
import { tasksRunBy } from "./task-runners.js";
import { commandsIn, isWorkflow, parseWorkflow, type Workflow } from "./workflow.js";

/** A script or a workflow, as the commands that it runs. */
export class Automation {
  readonly path: string;
  /** Its own commands, then those of the package scripts and recipes that they run. */
  readonly commands: string;
  /** Set for a workflow that could be parsed. */
  readonly workflow: Workflow | undefined;
  readonly #tree: FileTree;
  readonly #parts: readonly { text: string; calledAt?: number }[];
  #named: ReadonlyMap<string, number> | undefined;

  constructor(path: string, tree: FileTree) {
    const text = tree.text(path) ?? "";
    this.workflow = isWorkflow(path) ? parseWorkflow(text, tree) : undefined;
    const own = withoutComments(this.workflow ? commandsIn(this.workflow) : text);
    const tasks = tasksRunBy(own, path, tree).map((task) => ({ ...task, text: withoutComments(task.text) }));
    this.path = path;
    this.#tree = tree;
    this.#parts = [{ text: own }, ...tasks];
    this.commands = this.#parts.map((part) => part.text).join("\n");
  }

  /** The files that the commands name, each with its offset in them. */
  get named(): ReadonlyMap<string, number> {
    this.#named ??= filesNamedIn(this.commands, this.path, this.#tree);
    return this.#named;
  }

  /** The file's line for an offset in `commands`. For a task, that is the line which calls it. */
  lineAt(offset: number): number {
    let end = 0;
    const part = this.#parts.find(({ text }) => {
      end += text.length + 1;
      return offset < end;
    });
    const before = this.commands.slice(0, part?.calledAt ?? offset);
    this.#tree.spend(before.length / 64);
    return before.split("\n").length;
  }
}
