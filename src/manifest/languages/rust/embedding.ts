import { ancestorsOf, childOf, joinPath } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { stringsIn } from "./constant-text.js";
import { concatText, type Environment, variableOf } from "./path-text.js";
import { pathsOf, type Reached } from "./reach.js";
import type { Token } from "./tokens.js";

/** Macros and attributes that are known to open the path that they are given. */
export const READS_ITS_OPERAND = /^(include_\w+|embed\w*|folder|migrate|query_file\w*|grammar|static_toml|flate)$/;
/** Where the well-known ones look when they are given no path, or a path relative to such a folder. */
const CONVENTIONAL = new Map([
  ["migrate", ["migrations"]],
  ["embed_migrations", ["migrations"]],
  ["template", ["templates", "askama.toml", "rinja.toml"]],
  ["generate", ["wit"]],
  ["bindgen", ["wit"]],
  ["i18n", ["locales"]],
  ["generate_context", ["tauri.conf.json"]],
]);
const QUOTED = /(?<=["'])[\w./-]{1,1024}(?=["'])/g;
const VARIABLE = /\$\{(\w+)\}|\$(\w+)/;

export interface Invocation {
  readonly name: string;
  readonly operands: readonly Token[];
  /** The folder of the file that holds it. */
  readonly folder: string;
  readonly crate: string;
  readonly environment: Environment;
}

/**
 * What a macro or attribute of another crate may read. Any of them can open a path that it is given, from the crate's
 * root, the source file's folder or the compiler's working folder, which is the workspace.
 */
export function pathsGivenTo({ name, operands, folder, crate, environment }: Invocation, ledger: Ledger): Reached[] {
  const { tree } = ledger;
  const reads = READS_ITS_OPERAND.test(name);
  const conventional = (CONVENTIONAL.get(name) ?? []).map((entry) => childOf(crate, entry));
  // Their settings can move such a folder.
  const settings = conventional.flatMap((path) => (path.endsWith(".toml") ? (tree.text(path) ?? []) : []));
  const moved = settings.flatMap((text) => text.match(QUOTED) ?? []).flatMap((path) => joinPath(crate, path) ?? []);
  const reached = [...conventional, ...moved].map((path) => ({ path, certain: false }));
  for (const written of new Set(stringsIn(operands, environment))) {
    // wasm-bindgen starts at the crate's root with a slash.
    const literal = name === "wasm_bindgen" ? written.replace(/^\/(?=\w)/, "") : written;
    if (literal.length > 1024 || literal.includes("\n") || (!reads && !/[\p{L}\d]/u.test(literal))) continue;
    const workspaces =
      reads || /[/.]/.test(literal)
        ? ancestorsOf(crate).filter((above) => tree.kind(childOf(above, "Cargo.toml")))
        : [];
    const bases = /^[./]*$/.test(literal)
      ? [crate]
      : new Set([crate, folder, childOf(crate, "src"), ...conventional, ...workspaces]);
    for (const text of expandVariables(literal, environment)) {
      for (const base of bases) {
        // A route such as "/docs" is no path.
        if (!reads && text === literal && /^\/[ -~]/.test(text)) continue;
        for (const { path, certain } of pathsOf(text, base, crate, reads, ledger)) {
          reached.push({ path, certain: certain && base === crate });
        }
      }
    }
  }
  return reached;
}

function expandVariables(literal: string, environment: Environment): readonly string[] {
  const match = VARIABLE.exec(literal);
  if (match === null) return [literal];
  const [before, after] = [literal.slice(0, match.index), literal.slice(match.index + match[0].length)];
  const rest = after.replace(new RegExp(VARIABLE, "g"), "*");
  return variableOf(environment, match[1] ?? match[2] ?? "").map((value) => concatText(before + value, rest));
}
