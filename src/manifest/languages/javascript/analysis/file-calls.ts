import type { Node } from "oxc-parser";
import { nameOf } from "../../../../artifact/paths.js";
import { doubt, noteWrite, reach, reachAnything, startingFrom, type Use, WEB_SOURCE } from "../../../effects/site.js";
import { ANY, combine, isVague, resolveValue, union } from "../../../effects/text.js";
import { remember } from "../../../tree/remember.js";
import { followCopy, followWrittenCode, runCopies } from "../copied-code.js";
import { flatten, GLOBBERS, methodName, READERS } from "./calls.js";
import type { Scene } from "./escapes.js";
import { membersOf } from "./members.js";
import { foldersIn } from "./processes.js";
import { keyOf, type Scopes } from "./scopes.js";
import { textsOf, type Value } from "./values.js";

const COPIES = /^(cp|copy|copyFile|rename|move|mv|link|symlink|ensure(Sym)?[lL]ink|ncp|cpy|recursive-copy)(Sync)?$/;

const WALKS =
  /^(readdir|readDir|opendir|readdirp|klaw|klaw-sync|walk|walk-sync|crawl|scandir|recursive-readdir)(Sync)?$/;

const WRITES = /^((write|append|output)(File|Json|JSON|TextFile)|createWriteStream|rm|unlink|remove|truncate)(Sync)?$/;

/** These take whole folders, the working one too. The others are methods of archiver and adm-zip. */
const ARCHIVES = /^(tar\.(c|create)|tar-fs\.pack|directory|addLocalFolder)$/;

const TEMPLATE = /\.(in|tpl|tmpl|template|ejs|hbs|txt)$/;

const readOperands = new WeakMap<Scopes, Node[]>();

export function followFileCall(name: string, last: string, args: () => Value[][], scene: Scene): boolean {
  if (GLOBBERS.test(name)) followGlob(args(), scene);
  else if (WALKS.test(last)) reachAll(args()[0], "read", doubt(scene));
  else if (READERS.test(last) && (!/^(open|file|cat)$/.test(last) || /^(fs|fs-extra|[bB]un|Deno)\./.test(name)))
    reachAll(args()[0], "read", scene);
  else if (COPIES.test(last)) followTransfer(last, args(), scene);
  else if (WRITES.test(last)) followWrite(args(), scene);
  else if (ARCHIVES.test(name))
    for (const values of args()) reachAll(values, "read", doubt(scene), foldersIn(args().flat(), scene));
  else return false;
  return true;
}

export function reachAll(values: readonly Value[] = [], use: Use, scene: Scene, cwds = scene.evaluator.cwds): void {
  for (const value of flatten(values, scene.evaluator)) {
    if (!value.startsWith("!")) for (const cwd of cwds) reach(value, use, { ...scene, cwd });
    if (use === "run") runCopies(value, scene);
  }
}

/** Content that cannot be worked out may be that of any file which the same script reads. */
function followWrite([places = [], content = []]: readonly Value[][], scene: Scene): void {
  const texts = textsOf(content);
  for (const path of textsOf(places)) {
    noteWritten(path, scene);
    followWrittenCode(path, texts, scene);
    if (!texts.some((text) => text.includes(ANY)) || !(WEB_SOURCE.test(path) || path.endsWith(ANY))) continue;
    for (const source of pathsRead(scene))
      if (WEB_SOURCE.test(source.replace(TEMPLATE, "")) || source.endsWith(ANY)) followCopy(source, path, scene);
  }
}

function pathsRead({ module, evaluator }: Scene): string[] {
  const operands = remember(readOperands, module.scopes, () =>
    module.scopes.nodes.flatMap((node) =>
      node.type === "CallExpression" && READERS.test(methodName(node.callee) ?? "") ? node.arguments.slice(0, 1) : [],
    ),
  );
  return union(operands.flatMap((node) => evaluator.texts(node, module)));
}

function followGlob([patterns, ...options]: readonly Value[][], scene: Scene): void {
  const from = startingFrom(scene, ...textsOf(membersOf(options.flat(), "cwd", scene.evaluator)));
  reachAll(patterns, "compile", doubt(from), foldersIn(options.flat(), scene));
}

function followTransfer(name: string, [source, destination = [], ...options]: readonly Value[][], scene: Scene): void {
  const places = textsOf(destination);
  reachAll(source, "read", scene, foldersIn(options.flat(), scene));
  for (const from of flatten(source ?? [], scene.evaluator)) for (const to of places) followCopy(from, to, scene);
  // A link's target is relative to the link's own folder.
  const targets = [...(source ?? []), ...combine([places, [".."], textsOf(source ?? [])], "/")];
  if (/symlink/i.test(name)) reachAll(targets, "compile", doubt(scene));
  for (const path of [...places, ...(/^(rename|move)/.test(name) ? textsOf(source ?? []) : [])])
    noteWritten(path, scene);
}

/** Stamping a version into package.json is common, so only code that also names `files` is taken to change it. */
function noteWritten(path: string, scene: Scene): void {
  noteWrite(path, scene);
  if (
    nameOf(path) !== "package.json" ||
    isVague(path) ||
    resolveValue(scene.cwd, path) !== resolveValue(scene.ledger.root, "package.json")
  )
    return;
  const { scopes } = scene.module;
  const isKey = (node: Node): boolean => /^(MemberExpression|Property)$/.test(scopes.parentOf(node)?.type ?? "");
  if (scopes.nodes.some((node) => isKey(node) && keyOf(node, false) === "files"))
    reachAnything(scene, "rewrites the files of package.json");
}
