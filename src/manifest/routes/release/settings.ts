import { parse } from "smol-toml";
import { childOf, isWithin, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { matchGlob } from "../../effects/locate.js";
import { Unreadable } from "../../tree/budget.js";
import { isRecord } from "../../tree/json.js";
import { objectOf } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import { readYaml } from "../../tree/yaml.js";
import { followSteps } from "../handed-out.js";
import { pathsInText, pathsNamed, takePaths } from "../named-paths.js";
import { COMMAND, COPIES_ALL, type Kind, NO_INPUT, SOURCE } from "./kinds.js";

const COMMENT = /(?:^|[ \t])#(?![{!]).*/gm;

/** Takes what a tool packs unasked, and doubts all that its settings name. */
export function followSettings(kind: Kind, file: string, ledger: Ledger): void {
  const { tree, root } = ledger;
  const why = { rule: `${kind.tool} packs it`, file };
  const homes = new Set([root, parentOf(parentOf(file))].filter((folder) => isWithin(root, folder)));
  const below = (glob: string | undefined): string[] =>
    glob === undefined ? [] : [...homes].flatMap((from) => matchGlob(tree, glob, { from }));
  for (const path of [file, ...(kind.takes === "." ? [root] : below(kind.takes))]) ledger.installed(path, why);
  const files = new Set([file, ...below(kind.reads)]);
  for (const each of files) {
    ledger.installed(each, why);
    if (kind.format === "data") followData(kind, each, ledger.doubtful("named"));
    else
      for (const path of followText(kind, each, ledger.doubtful("named"))) if (path.endsWith(".nix")) files.add(path);
  }
}

function followText({ tool, makes, takes, parts }: Kind, file: string, ledger: Ledger): string[] {
  const { tree, root } = ledger;
  const written = tree.textIfAny(file).replace(COMMENT, "");
  const text = parts ? (written.match(parts) ?? []).join(" ") : written;
  const why = { rule: `${tool} may pack what its settings name`, file };
  const paths = pathsInText(tree, text, [...new Set([root, parentOf(file), ...(takes === "." ? [] : [ROOT])])]);
  takePaths(paths, why, ledger);
  if (COPIES_ALL.test(text)) ledger.unknown(root, { rule: `${tool} may pack all of the sources`, file });
  const makesUnasked = makes && (nameOf(file) === "control" || text.includes("mkDerivation"));
  if (tree.kind(childOf(root, "Makefile")) && (makesUnasked || /\bmake(?:_install)?\b/.test(text)))
    followSteps("make; make install", why, { ledger: ledger.launched(), cwd: root });
  return paths.flatMap((path) => [path, childOf(path, "default.nix")]).filter((path) => tree.indexOf(path) >= 0);
}

function followData({ tool }: Kind, file: string, ledger: Ledger): void {
  const { tree, root } = ledger;
  const text = tree.textIfAny(file);
  const bases = [...new Set([root, parentOf(file)])];
  const pending: [key: string, value: unknown][] = [["", settingsIn(file, text)]];
  for (const [key, value] of pending) {
    if (NO_INPUT.test(key)) continue;
    if (isRecord(value)) pending.push(...Object.entries(value));
    else if (Array.isArray(value)) for (const item of value) pending.push([key, item]);
    if (typeof value !== "string") continue;
    const why = { rule: `${tool} reads it as ${key}`, file, line: lineWith(text, value) };
    const place = { ledger: ledger.launched(), cwd: root };
    if (key === "main") followSteps(`go build ${value}`, why, place);
    else if (COMMAND.test(key)) followSteps(value.replace(/^go (?:test|vet) .*/, ""), why, place);
    else takePaths(pathsInText(tree, value, bases), why, ledger);
    if (SOURCE.test(key)) takePaths(pathsNamed(tree, value, bases), why, ledger);
  }
  // GoReleaser's archive of the sources.
  if (objectOf(objectOf(pending[0]?.[1]).source).enabled) ledger.unknown(root, { rule: "releases its sources", file });
}

function settingsIn(file: string, text: string): unknown {
  try {
    const settings = file.endsWith(".toml") ? parse(text) : readYaml(text);
    if (settings === undefined) throw new Error();
    if (nameOf(file) !== "Cargo.toml") return settings;
    return Object.values(objectOf(settings)).map((table) => objectOf(objectOf(table).metadata).dist);
  } catch {
    throw new Unreadable(`${file} cannot be parsed`);
  }
}
