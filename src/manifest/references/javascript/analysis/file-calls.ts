import type { Node } from "oxc-parser";
import { nameOf, parentOf } from "../../../../artifact/paths.js";
import { doubt, noteWrite, reach, reachAnything, type Use, WEB_SOURCE } from "../../computed/site.js";
import { combine, inTree, isVague, resolveValue } from "../../computed/value.js";
import { quotedPaths } from "../markup.js";
import { reachModule } from "../reach-module.js";
import { flatten, GLOBBERS, READERS } from "./calls.js";
import type { Scene } from "./escapes.js";
import { foldersIn } from "./processes.js";
import { keyOf } from "./scopes.js";
import { textsOf, type Value } from "./values.js";

const COPIES = /^(cp|copy|copyFile|rename|move|mv|link|symlink|ensure(Sym)?[lL]ink|ncp|cpy|recursive-copy)(Sync)?$/;

const WALKS =
  /^(readdir|readDir|opendir|readdirp|klaw|klaw-sync|walk|walk-sync|crawl|scandir|recursive-readdir)(Sync)?$/;

const WRITES = /^((write|append|output)(File|Json|JSON|TextFile)|createWriteStream|rm|unlink|remove|truncate)(Sync)?$/;

/** These take whole folders, the working one too. The others are methods of archiver and adm-zip. */
const ARCHIVES = /^(tar\.(c|create)|tar-fs\.pack|directory|addLocalFolder)$/;

export function followFileCall(name: string, last: string, args: () => Value[][], scene: Scene): boolean {
  if (GLOBBERS.test(name)) followGlob(args(), scene);
  else if (WALKS.test(last)) reachAll(args()[0], "read", doubt(scene));
  else if (READERS.test(last) && (!/^(open|file|cat)$/.test(last) || /^(fs|fs-extra|[bB]un|Deno)\./.test(name)))
    reachAll(args()[0], "read", scene);
  else if (COPIES.test(last)) followCopy(last, args(), scene);
  else if (WRITES.test(last)) followWrite(args(), scene);
  else if (ARCHIVES.test(name))
    for (const values of args()) reachAll(values, "read", doubt(scene), foldersIn(args().flat(), scene));
  else return false;
  return true;
}

export function reachAll(values: readonly Value[] = [], use: Use, scene: Scene, cwds = scene.evaluator.cwds): void {
  for (const value of flatten(values, scene.evaluator)) {
    if (!value.startsWith("!")) for (const cwd of cwds) reach(value, use, { ...scene, cwd });
  }
}

/** Code that is written to a source file is compiled or run later, with what it imports. */
function followWrite([places = [], content = []]: readonly Value[][], scene: Scene): void {
  for (const path of textsOf(places)) {
    noteWritten(path, scene);
    const file = inTree(resolveValue(scene.cwd, path));
    if (file === undefined || !WEB_SOURCE.test(file)) continue;
    for (const { specifier } of textsOf(content).flatMap(quotedPaths))
      reachModule(specifier, parentOf(file), "compile", doubt(scene));
  }
}

function followGlob([patterns, ...options]: readonly Value[][], scene: Scene): void {
  reachAll(patterns, "compile", doubt(scene), foldersIn(options.flat(), scene));
}

function followCopy(name: string, [source, destination = [], ...options]: readonly Value[][], scene: Scene): void {
  const places = textsOf(destination);
  reachAll(source, "read", scene, foldersIn(options.flat(), scene));
  // A link's target is relative to the link's own folder.
  if (/symlink/i.test(name)) reachAll(combine([places, [".."], textsOf(source ?? [])], "/"), "read", doubt(scene));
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
