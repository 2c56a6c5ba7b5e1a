import { nameOf } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { quoteWords } from "../../tools/arguments.js";
import { objectOf } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";

/** Tools that run the commands of their settings and then publish. `field` holds those in a package.json. */
export const RELEASE_TOOLS = [
  {
    name: "semantic-release",
    files: /^(?:\.releaserc(?:\.\w+)?|release\.config\.[cm]?[jt]s)$/,
    field: "release",
    hook: /^(?:(?:verify\w+|analyzeCommits|generateNotes|prepare|publish)Cmd|cmd|build_command)$/,
    folder: "pkgRoot",
  },
  {
    name: "release-it",
    files: /^\.release-it\.\w+$/,
    field: "release-it",
    hook: /^(?:before:|after:(?:\w+:)?(?:init|bump|beforeRelease)$)/,
    folder: "publishPath",
  },
] as const;

const TEXT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const SETTING = new RegExp(
  `([\\w:]{1,40})["']?\\s{0,9}[:=]\\s{0,9}(${TEXT.source}|\\[(?:[\\s,]|${TEXT.source}){0,200}\\])`,
  "g",
);

/** The shell lines that a release tool runs in a folder, the packer last. Undefined for any other program. */
export function linesOfTool(program: string, tree: Tree, cwd: string): { line: string; why?: Step }[] | undefined {
  const tool = RELEASE_TOOLS.find(({ name }) => name === program);
  if (!tool) return undefined;
  const settings = tree.children(cwd).flatMap((file) => {
    const name = nameOf(file);
    if (!tool.files.test(name) && name !== "package.json" && name !== "pyproject.toml") return [];
    const text = tree.textIfAny(file);
    const data = /\.(?:[cm]?[jt]s|toml)$/.test(name) ? undefined : readYaml(text);
    const pairs = data ? pairsIn(name === "package.json" ? objectOf(data)[tool.field] : data) : pairsInCode(text);
    return pairs.map(([key, value]) => ({ key, line: value, why: { rule: key, file, line: lineWith(text, key) } }));
  });
  const folders = settings.flatMap(({ key, line }) => (key === tool.folder ? line : []));
  return [
    // What the tool fills in, such as the version, is no path of the tree.
    ...settings.flatMap(({ key, line, why }) =>
      tool.hook.test(key) ? { line: line.replace(/\$\{[^{}]*\}/g, "$FILLED_IN"), why } : [],
    ),
    { line: "npm run version --if-present" },
    ...(folders.length > 0 ? folders : ["."]).map((folder) => ({ line: quoteWords(["npm", "publish", folder]) })),
  ];
}

function pairsIn(data: unknown): (readonly [string, string])[] {
  return Object.entries(typeof data === "object" ? (data ?? {}) : {}).flatMap(([key, value]) =>
    [value].flat().flatMap((item) => (typeof item === "string" ? [[key, item] as const] : pairsIn(item))),
  );
}

/** Settings that are code are read for their literal values. */
function pairsInCode(text: string): (readonly [string, string])[] {
  return [...text.matchAll(SETTING)].flatMap(([, key = "", value = ""]) =>
    (value.match(TEXT) ?? []).map((quoted) => [key, quoted.slice(1, -1).replace(/\\(["'])/g, "$1")] as const),
  );
}
