import type { FileTree } from "../artifact/file-tree.js";
import { type Acts, isReleaseSettings, spread } from "./acting-rules.js";
import type { Automation } from "./automation.js";
import { CallGraph } from "./call-graph.js";
import { suppliersOf } from "./handovers.js";
import { findOrderToPublish, findPublishingCommand } from "./publishing-commands.js";
import type { PathRules } from "./roles.js";
import { eventOf, isWorkflow } from "./workflow.js";
import { findSecretTaken, isOtherPipeline, type Means, meansOf, onlyReads } from "./workflow-means.js";

const RELEASES = "builds or publishes the release";
const HOLDS_MEANS = "holds the means to change the release";
const LOCAL_ACTION = /(?:^|\/)action\.ya?ml$/;

/** The files that build or publish a release, and the workflows that hold the means to. */
export function findReleaseFiles(tree: FileTree, rules: PathRules): Acts {
  const graph = new CallGraph(tree, rules);
  const releasing: Acts = new Map();
  const holding: Acts = new Map();
  const able = new Set<string>();
  for (const file of graph.files.values()) {
    const means = meansHeld(file, rules);
    const shown = means.find(({ canPublish }) => canPublish) ?? means[0];
    if (shown) holding.set(file.path, `${HOLDS_MEANS}: line ${shown.line} ${shown.does}`);
    if (shown?.canPublish) able.add(file.path);
    const publishes = howItPublishes(file) ?? (shown?.canPublish ? howItUsesItsMeans(file) : undefined);
    if (publishes) releasing.set(file.path, `${RELEASES}: ${publishes}`);
    if (!shown && isWorkflow(file.path) && !file.workflow)
      holding.set(file.path, "may build or publish the release: it cannot be read as a workflow");
  }
  spread(
    releasing,
    (path) => graph.callersOf(path),
    (path, caller) => `${RELEASES}: line ${graph.lineOfCall(caller, path)} runs ${path}, which publishes it`,
  );

  const workflows = [...graph.files.values()].filter(({ path }) => isWorkflow(path));
  const settings = workflows.reduce((sum, { workflow = [] }) => sum + workflow.length, 0);
  // A Set's iterator also visits what is added on the way, so a supplier's own suppliers count.
  const takers = new Set(workflows.filter(({ path }) => releasing.has(path) || able.has(path)));
  for (const taker of takers) {
    tree.spend(settings / 16 + workflows.length * (1 + taker.commands.length / 1024));
    for (const [path, line] of suppliersOf(taker, workflows, graph)) {
      if (!releasing.has(path)) releasing.set(path, `${RELEASES}: line ${line} hands files to ${taker.path}`);
      takers.add(graph.files.get(path) as Automation);
    }
  }

  const runsIt = (caller: string, path: string): string =>
    `${caller} runs it on line ${graph.lineOfCall(caller, path)}`;
  spread(
    releasing,
    (path) => graph.calleesOf(path),
    (caller, path) => `${RELEASES}: ${runsIt(caller, path)}`,
  );
  spread(
    holding,
    // These are steps of their caller, with its token.
    (path) => graph.calleesOf(path).filter((file) => isWorkflow(file) || LOCAL_ACTION.test(file)),
    (caller, path) => `${HOLDS_MEANS}: ${runsIt(caller, path)} with its own`,
  );
  return new Map([...holding, ...releasing]);
}

function howItPublishes(file: Automation): string | undefined {
  const { path, commands, workflow } = file;
  const offset = findPublishingCommand(commands, !workflow || !onlyReads(workflow));
  if (offset !== undefined) return `line ${file.lineAt(offset)} publishes it`;
  return !workflow && isReleaseSettings(path) ? "it holds a release tool's settings" : undefined;
}

/** No list knows every way to publish. With the means to, the occasion or any program's word for it is enough. */
function howItUsesItsMeans(file: Automation): string | undefined {
  const offset = findOrderToPublish(file.commands);
  if (offset !== undefined) return `line ${file.lineAt(offset)} publishes it`;
  const trigger = file.workflow?.find(
    (setting) => eventOf(setting) === "release" || (eventOf(setting) === "push" && setting.keys[2] === "tags"),
  );
  return trigger && `line ${trigger.line} starts it for a release, with the means to publish`;
}

function meansHeld(file: Automation, { isCoverageToken }: PathRules): Means[] {
  if (file.workflow) return meansOf(file.workflow, isCoverageToken);
  const offset = isOtherPipeline(file.path) ? findSecretTaken(file.commands, isCoverageToken) : undefined;
  return offset === undefined ? [] : [{ line: file.lineAt(offset), does: "takes a secret", canPublish: true }];
}
