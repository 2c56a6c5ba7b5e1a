import { childOf, parentOf } from "../../../artifact/paths.js";
import { locate } from "../../effects/locate.js";
import { doubt, isTestFile, reachPath, type Site } from "../../effects/site.js";
import { isInstalledCopy } from "../../languages/javascript/workspaces.js";
import type { Call } from "../../languages/shell/call.js";
import { parseArguments } from "../../tools/arguments.js";
import { type JsonObject, readJsonc } from "../../tree/jsonc.js";
import { lineCounter } from "../../tree/lines.js";
import { build, followData } from "./bundlers.js";

const OUTPUTS = /^--(json|html|markdown)$/;
/** `{@include a.md}`, `@document a.md`, and the links and images that are copied to the output. */
const NAMED_FILE =
  /(?:@(?:include(?:Code)?|document)[ \t]+|\]\(<?|^\[[^\]\n]{1,200}\]:[ \t]*|(?:src|srcset|href)=["'])([^\s"'#:)}>]{1,300})/gm;

/** Its pages may be packed, so whatever they show may be installed. */
export function documentWithTypedoc(args: readonly string[], outer: Call, name: string): void {
  const call = doubt(outer);
  const { tree } = call.ledger;
  const words = args.map((word) => (word === "--options" ? "--config" : word.replace(OUTPUTS, "--out")));
  build(name, { configs: "typedoc", infersEntries: true }, words, call);
  const hidden = ["typedoc.jsonc", ".config/typedoc.json", ".config/typedoc.jsonc"];
  const holders = ["package.json", "tsconfig.json", ...parseArguments(args, "--tsconfig").values("--tsconfig")];
  const read = (value: string): JsonObject | undefined => readJsonc(tree, childOf(call.cwd, value));
  const settings = [...hidden.map(read), ...holders.map((value) => read(value)?.typedocOptions)];
  for (const data of settings) followData(data, call);

  const configs = tree.children(call.cwd).filter((path) => /typedoc[^/]*$/.test(path));
  const written = [JSON.stringify([args, settings]), ...configs.map((path) => tree.text(path))].join("\n");
  const documents = ["README.md", ...(written.match(/[\w./*-]{1,200}\.md\b/g) ?? [])];
  const pages = new Set([
    ...documents.flatMap((value) => locate(tree, value, call.cwd, call.ledger.root).paths),
    ...tree
      .filesUnder(call.cwd)
      .filter((path) => /\.[cm]?[jt]sx?$/.test(path) && !isInstalledCopy(path) && !isTestFile(path, call.ledger)),
  ]);
  for (const page of pages) for (const path of followNamedFiles(page, call)) pages.add(path);
}

/** Gives the documents that are included as text, since they may name further files. */
function followNamedFiles(page: string, site: Site): string[] {
  const { tree, root } = site.ledger;
  const text = tree.textIfAny(page);
  const lineAt = lineCounter(text);
  return [...text.matchAll(NAMED_FILE)].flatMap(({ 0: whole, 1: value = "", index }) => {
    const why = { rule: "TypeDoc takes it in", file: page, line: lineAt(index), from: site.why };
    const paths = /\w/.test(value) ? locate(tree, value, parentOf(page), root).paths : [];
    for (const path of paths) reachPath(path, "read", { ...site, why });
    return whole.startsWith("@") ? paths : [];
  });
}
