import type { Node } from "oxc-parser";
import { nameOf } from "../../../../artifact/paths.js";
import { doubt, noteWrite, reach, reachAnything, type Use } from "../../computed/site.js";
import { combine, isVague, resolveValue } from "../../computed/value.js";
import { flatten, GLOBBERS, READERS } from "./calls.js";
import type { Scene } from "./escapes.js";
import { foldersIn } from "./processes.js";
import { keyOf } from "./scopes.js";
import { textsOf, type Value } from "./values.js";

const COPIES = /^(cp|copy|copyFile|rename|move|mv|link|symlink|ensure(Sym)?[lL]ink|ncp|cpy|recursive-copy)(Sync)?$/;

const WALKS =
  /^(readdir|readDir|opendir|readdirp|klaw|klaw-sync|walk|walk-sync|crawl|scandir|recursive-readdir)(Sync)?$/;

const WRITES = /^((write|append|output)(File|Json|JSON|TextFile)|createWriteStream|rm|unlink|remove|truncate)(Sync)?$/;

export function followFileCall(name: string, last: string, args: () => Value[][], scene: Scene): boolean {
  if (GLOBBERS.test(name)) followGlob(args(), scene);
  else if (WALKS.test(last)) reachAll(args()[0], "read", doubt(scene));
  else if (READERS.test(last) && (!/^(open|file|cat)$/.test(last) || /^(fs|fs-extra|[bB]un|Deno)\./.test(name)))
    reachAll(args()[0], "read", scene);
  else if (COPIES.test(last)) followCopy(last, args(), scene);
  else if (WRITES.test(last)) for (const path of textsOf(args()[0] ?? [])) noteWritten(path, scene);
  else return false;
  return true;
}

export function reachAll(values: readonly Value[] = [], use: Use, scene: Scene, cwds = scene.evaluator.cwds): void {
  for (const value of flatten(values, scene.evaluator)) {
    if (!value.startsWith("!")) for (const cwd of cwds) reach(value, use, { ...scene, cwd });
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
