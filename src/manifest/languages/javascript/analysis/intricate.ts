import type { Node } from "oxc-parser";
import { reachAnything } from "../../../effects/site.js";
import { ANY } from "../../../effects/text.js";
import { methodName } from "./calls.js";
import { handOver, type Scene } from "./escapes.js";
import { keyOf } from "./scopes.js";
import type { Module } from "./values.js";

const OWN_PLACE = /^__(dir|file)name$/;
const FILE_ACCESS =
  /^(read(File|Text|[dD]ir|J)|copyFile|createReadStream|opendir|glob(?!al)|exec(Sync|File|a)|spawn)|^(fs|cp|cpSync|cwd|eval|Worker|createRequire|Bun|Deno)$/;

/** For code whose values could not all be worked out. */
export function giveUpOn(scene: Scene): void {
  const { nodes } = scene.module.scopes;
  const knowsItsPlace = nodes.some((node) => givesOwnPlace(node, scene.module));
  const opensFiles = knowsItsPlace || nodes.some((node) => mayOpenFiles(node, scene.module));
  if (opensFiles) {
    const ledger = knowsItsPlace ? scene.ledger.anchored() : scene.ledger;
    reachAnything({ ...scene, ledger }, "the code is too intricate to follow");
  }
  // A server's doubt may stop short of the clone, so the paths that it spells out count too.
  handOver(
    nodes.flatMap(writtenText).filter((text) => !opensFiles || /^[\w./-]+\/[\w.-]+$/.test(text)),
    scene,
  );
}

/** `createRequire(import.meta.url)` and a test for being the main module give no folder to build paths from. */
function givesOwnPlace(node: Node, { scopes }: Module): boolean {
  if (node.type === "Identifier") return OWN_PLACE.test(node.name);
  if (node.type !== "MetaProperty") return false;
  const member = scopes.parentOf(node);
  if (member?.type !== "MemberExpression") return true;
  const user = scopes.parentOf(member);
  const isCompared = user?.type === "BinaryExpression" && user.operator.endsWith("=");
  const makesRequire = user?.type === "CallExpression" && methodName(user.callee) === "createRequire";
  return !isCompared && !makesRequire && !/^(main|env)$/.test(keyOf(member.property, member.computed) ?? "");
}

/** Code without a dependency, a built-in module or a file function can only pass paths on. */
function mayOpenFiles(node: Node, { scopes }: Module): boolean {
  const isLocal = (source: Node | undefined): boolean => source?.type === "Literal" && /^\./.test(String(source.value));
  if ("source" in node && node.source) return !isLocal(node.source);
  if (node.type === "TSExternalModuleReference") return !isLocal(node.expression);
  if (node.type !== "Identifier") return false;
  const parent = scopes.parentOf(node);
  if (node.name === "require") return parent?.type !== "CallExpression" || !isLocal(parent.arguments[0]);
  return FILE_ACCESS.test(node.name);
}

function writtenText(node: Node): string[] {
  if (node.type === "TemplateLiteral") return [node.quasis.map(({ value }) => value.cooked ?? value.raw).join(ANY)];
  return node.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}
