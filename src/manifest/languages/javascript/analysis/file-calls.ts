import type { Node } from "oxc-parser";
import { nameOf } from "../../../../artifact/paths.js";
import {
  changesPacking,
  doubt,
  followCopy,
  followWrittenCode,
  noteWrite,
  reach,
  runCopies,
  startingFrom,
  type Use,
  WEB_SOURCE,
} from "../../../effects/site.js";
import { ANY, combine, eitherOf, isVague, resolveValue } from "../../../effects/text.js";
import { flatten, GLOBBERS, methodName, READERS } from "./calls.js";
import type { CodeSite } from "./escapes.js";
import { globbed, namesListed } from "./listings.js";
import { membersOf } from "./members.js";
import { foldersIn } from "./processes.js";
import { keyOf } from "./scopes.js";
import { type JsValue, textsOf } from "./values.js";

const COPIES = /^(cp|copy|copyFile|rename|move|mv|link|symlink|ensure(Sym)?[lL]ink|ncp|cpy|recursive-copy)(Sync)?$/;

const WALKS =
  /^(readdir|readDir|opendir|readdirp|klaw|klaw-sync|walk|walk-sync|crawl|scandir|recursive-readdir)(Sync)?$/;

const WRITES = /^((write|append|output)(File|Json|JSON|TextFile)|createWriteStream|rm|unlink|remove|truncate)(Sync)?$/;

/** These take whole folders, the working one too. The others are methods of archiver and adm-zip. */
const ARCHIVES = /^(tar\.(c|create)|tar-fs\.pack|directory|addLocalFolder)$/;

const TEMPLATE = /\.(in|tpl|tmpl|template|ejs|hbs|txt)$/;

export function followFileCall(name: string, last: string, args: () => JsValue[][], code: CodeSite): boolean {
  if (GLOBBERS.test(name)) followGlob(args(), code);
  else if (WALKS.test(last)) {
    // A build's names are followed to their uses. A server's reach its user, who can then ask for any of the files.
    if (code.ledger.isLaunched || !/^readdir(Sync)?$/.test(last) || !namesListed(args(), code.module, code.evaluator))
      reachAll(args()[0], "read", doubt(code));
  } else if (READERS.test(last) && (!/^(open|file|cat)$/.test(last) || /^(fs|fs-extra|[bB]un|Deno)\./.test(name)))
    reachAll(args()[0], "read", code);
  else if (COPIES.test(last)) followTransfer(last, args(), code);
  else if (WRITES.test(last)) followWrite(args(), code);
  else if (ARCHIVES.test(name))
    for (const values of args()) reachAll(values, "read", doubt(code), foldersIn(args().flat(), code));
  else return false;
  return true;
}

export function reachAll(values: readonly JsValue[] = [], use: Use, code: CodeSite, cwds = code.evaluator.cwds): void {
  for (const value of flatten(values, code.evaluator)) {
    if (!value.startsWith("!")) for (const cwd of cwds) reach(value, use, { ...code, cwd });
    if (use === "run") runCopies(value, code);
  }
}

/** Content that cannot be worked out may be that of any file which the same script reads. */
function followWrite([places = [], content = []]: readonly JsValue[][], code: CodeSite): void {
  const texts = textsOf(content);
  const paths = textsOf(places);
  for (const path of paths) {
    noteWritten(path, code);
    followWrittenCode(path, texts, code);
    if (!texts.some((text) => text.includes(ANY)) || !mayBeCode(path)) continue;
    // A file that the same call writes is read to be compared or updated.
    for (const source of pathsRead(code).filter((each) => isVague(each) || !paths.includes(each)))
      if (mayBeCode(source.replace(TEMPLATE, ""))) followCopy(source, path, code);
  }
}

function mayBeCode(path: string): boolean {
  return WEB_SOURCE.test(path) || /\.(?:(?:ba)?sh|py)$/.test(path) || path.endsWith(ANY);
}

function pathsRead({ module, evaluator }: CodeSite): string[] {
  const operands = module.scopes.nodes.flatMap((node) =>
    node.type === "CallExpression" && READERS.test(methodName(node.callee) ?? "") ? node.arguments.slice(0, 1) : [],
  );
  evaluator.tree.spend(module.scopes.nodes.length >> 2);
  return eitherOf(operands.flatMap((node) => evaluator.texts(node, module)));
}

function followGlob([patterns = [], ...options]: readonly JsValue[][], code: CodeSite): void {
  const from = startingFrom(code, ...textsOf(membersOf(options.flat(), "cwd", code.evaluator)));
  for (const cwd of foldersIn(options.flat(), code))
    reachAll(globbed(patterns, options.flat(), cwd, code.evaluator), "compile", doubt(from), [cwd]);
}

function followTransfer(
  name: string,
  [source, destination = [], ...options]: readonly JsValue[][],
  code: CodeSite,
): void {
  const places = textsOf(destination);
  reachAll(source, "read", code, foldersIn(options.flat(), code));
  for (const from of flatten(source ?? [], code.evaluator)) for (const to of places) followCopy(from, to, code);
  // A link's target is relative to the link's own folder.
  const targets = [...(source ?? []), ...combine([places, [".."], textsOf(source ?? [])], "/")];
  if (/symlink/i.test(name)) reachAll(targets, "compile", doubt(code));
  for (const path of [...places, ...(/^(rename|move)/.test(name) ? textsOf(source ?? []) : [])])
    noteWritten(path, code);
}

/** Stamping a version into package.json is common, so only code that also names `files` is taken to change it. */
function noteWritten(path: string, code: CodeSite): void {
  noteWrite(path, code);
  if (
    nameOf(path) !== "package.json" ||
    isVague(path) ||
    resolveValue(code.cwd, path) !== resolveValue(code.ledger.root, "package.json")
  )
    return;
  const { scopes } = code.module;
  const isKey = (node: Node): boolean => /^(MemberExpression|Property)$/.test(scopes.parentOf(node)?.type ?? "");
  if (scopes.nodes.some((node) => isKey(node) && keyOf(node, false) === "files"))
    changesPacking(code, "rewrites the files of package.json");
}
