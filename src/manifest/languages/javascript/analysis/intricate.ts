import type { Node } from "oxc-parser";
import { giveUp } from "../../../effects/site.js";
import { ANY } from "../../../effects/text.js";
import { GLOBBERS } from "./calls.js";
import { type CodeSite, handOver } from "./escapes.js";
import { SPAWNERS } from "./processes.js";
import type { Module } from "./values.js";

const FILE_MODULES = /(^|-)fs($|[/-])|^(vm|worker_threads|module)$/;
const FILE_ACCESS =
  /^__(dir|file)name$|^(read(File|Text|[dD]ir|J)|copyFile|createReadStream|opendir|glob(?!al)|exec(Sync|File|a)|spawn)|^(fs|cp|cpSync|cwd|eval|Worker|createRequire|Bun|Deno)$/;

/** For code whose values could not all be worked out. If it cannot open a file, it can only pass its strings on. */
export function readCoarsely(code: CodeSite): void {
  const { nodes } = code.module.scopes;
  if (mayOpenFiles(code.module)) giveUp(code, "too_costly", "the code is too intricate to follow");
  else handOver(nodes.flatMap(writtenText), code);
}

/** Without a file function or a way to find its own place, code can only pass paths on. */
export function mayOpenFiles({ scopes }: Module): boolean {
  const isPlain = (source: Node | null | undefined): boolean =>
    source?.type === "Literal" && !isFileModule(String(source.value));
  return scopes.nodes.some((node) => {
    if (node.type === "MetaProperty") return node.meta.name === "import";
    if ("source" in node && node.source) return !isPlain(node.source);
    if (node.type === "TSExternalModuleReference") return !isPlain(node.expression);
    if (node.type !== "Identifier") return false;
    const parent = scopes.parentOf(node);
    if (node.name === "require") return parent?.type !== "CallExpression" || !isPlain(parent.arguments[0]);
    return FILE_ACCESS.test(node.name);
  });
}

export function isFileModule(specifier: string): boolean {
  return [FILE_MODULES, SPAWNERS, GLOBBERS].some((names) => names.test(specifier.replace(/^node:/, "")));
}

function writtenText(node: Node): string[] {
  if (node.type === "TemplateLiteral") return [node.quasis.map(({ value }) => value.cooked ?? value.raw).join(ANY)];
  return node.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}
