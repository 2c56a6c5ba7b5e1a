import type { Node } from "oxc-parser";
import { giveUp } from "../../../effects/site.js";
import { ANY } from "../../../effects/text.js";
import { type CodeSite, handOver } from "./escapes.js";
import type { Module } from "./values.js";

const FILE_ACCESS =
  /^__(dir|file)name$|^(read(File|Text|[dD]ir|J)|copyFile|createReadStream|opendir|glob(?!al)|exec(Sync|File|a)|spawn)|^(fs|cp|cpSync|cwd|eval|Worker|createRequire|Bun|Deno)$/;

/** For code whose values could not all be worked out. If it cannot open a file, it can only pass its strings on. */
export function readCoarsely(code: CodeSite): void {
  const { nodes } = code.module.scopes;
  if (nodes.some((node) => mayOpenFiles(node, code.module)))
    giveUp(code, "too_costly", "the code is too intricate to follow");
  else handOver(nodes.flatMap(writtenText), code);
}

/** Code without a dependency, a built-in module or a file function can only pass paths on. */
function mayOpenFiles(node: Node, { scopes }: Module): boolean {
  const isLocal = (source: Node | undefined): boolean => source?.type === "Literal" && /^\./.test(String(source.value));
  if (node.type === "MetaProperty") return true;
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
