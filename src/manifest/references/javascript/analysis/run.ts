import type { Node } from "oxc-parser";
import { because, reachAnything, type Site } from "../../computed/site.js";
import { foldersNamed } from "../../shell/state.js";
import { methodName } from "./calls.js";
import { followCall, followTemplate, loadAll } from "./effects.js";
import { handOver, type Scene } from "./escapes.js";
import { Evaluator } from "./evaluate.js";
import type { Module } from "./values.js";

const MAX_FOLDERS = 16;

/** Marks what code does when it runs: the files that it loads, reads or hands on, and the programs that it starts. */
export function followRunning(module: Module, site: Site, siteAt: (offset: number) => Site): void {
  const { nodes, exports } = module.scopes;
  const evaluator = new Evaluator(site.ledger.tree, site.cwd);
  const cwds = nodes.flatMap((node) => {
    if (node.type !== "CallExpression" || !/^(chdir|cd|pushd)$/.test(methodName(node.callee) ?? "")) return [];
    const values = new Evaluator(site.ledger.tree, site.cwd).texts(node.arguments[0], module);
    return values.flatMap((value) => foldersNamed(value, siteAt(node.start)));
  });
  evaluator.cwds = [...new Set([site.cwd, ...cwds])].slice(0, MAX_FOLDERS);
  const sceneAt = (node: Node): Scene => ({ ...siteAt(node.start), evaluator, module });

  for (const node of nodes) {
    if (node.type === "CallExpression" || node.type === "NewExpression") followCall(node, sceneAt(node));
    else if (node.type === "TaggedTemplateExpression") followTemplate(node, sceneAt(node));
    else if (node.type === "ImportExpression")
      loadAll(evaluator.texts(node.source, module), because(sceneAt(node), "import"));
    else if (node.type === "PropertyDefinition")
      handOver(evaluator.values(node.value, module), sceneAt(node), "property");
    else if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
      // Whoever holds the object may read what is stored in it.
      const key = methodName(node.left) ?? "property";
      if (key !== "exports") handOver(evaluator.values(node.right, module), sceneAt(node), key);
    }
  }
  for (const origin of exports.get("default") ?? []) {
    if (origin.kind === "expression") handOver(evaluator.origin(origin, module), sceneAt(origin.node), "configuration");
  }
  if (evaluator.exhausted || new Set(cwds).size >= MAX_FOLDERS)
    reachAnything(site, "the code is too intricate to follow");
}
