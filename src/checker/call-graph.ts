import type { FileTree } from "../artifact/file-tree.js";
import { isReleaseSettings, OTHER_SCRIPT, SHELL_SCRIPT } from "./acting-rules.js";
import { Automation } from "./automation.js";
import type { PathRules } from "./roles.js";
import { isWorkflow } from "./workflow.js";
import { isOtherPipeline } from "./workflow-means.js";

/** Settings for tests and linters are named by release workflows without taking part in the release. */
const TOOL_SETTINGS = /\.config\.\w+$/;

/** The tree's scripts and workflows, and which of them runs which. */
export class CallGraph {
  readonly files = new Map<string, Automation>();
  readonly #callees = new Map<string, string[]>();
  readonly #callers = new Map<string, string[]>();
  readonly #tree: FileTree;

  constructor(tree: FileTree, rules: PathRules) {
    this.#tree = tree;
    const isAutomation = (path: string): boolean =>
      SHELL_SCRIPT.test(path) ||
      isOtherPipeline(path) ||
      (OTHER_SCRIPT.test(path) && (rules.isUpkeep(path) || isWorkflow(path)));
    for (const path of tree.paths) {
      if (!isReleaseSettings(path) && !isAutomation(path)) continue;
      const file = new Automation(path, tree);
      const callees = [...file.named.keys()].filter((named) => isAutomation(named) && !TOOL_SETTINGS.test(named));
      this.files.set(path, file);
      this.#callees.set(path, callees);
      for (const callee of callees) {
        if (!this.#callers.has(callee)) this.#callers.set(callee, []);
        this.#callers.get(callee)?.push(path);
      }
    }
  }

  calleesOf(path: string): readonly string[] {
    return this.#callees.get(path) ?? [];
  }

  callersOf(path: string): readonly string[] {
    return this.#callers.get(path) ?? [];
  }

  lineOfCall(caller: string, callee: string): number | undefined {
    const file = this.files.get(caller);
    return file?.lineAt(file.named.get(callee) ?? 0);
  }

  /** Searches a file and all that it runs. Gives the file's own line that leads to the match. */
  search(start: Automation, pattern: RegExp): number | undefined {
    // Each file that is reached, with the first call on the way to it.
    const reached = new Map<string, string | undefined>([[start.path, undefined]]);
    for (const [path, first] of reached) {
      const commands = this.files.get(path)?.commands ?? "";
      this.#tree.spend(1 + commands.length / 64);
      const offset = commands.search(pattern);
      if (offset >= 0) return first === undefined ? start.lineAt(offset) : this.lineOfCall(start.path, first);
      for (const callee of this.calleesOf(path)) if (!reached.has(callee)) reached.set(callee, first ?? callee);
    }
    return undefined;
  }
}
