import { joinPath, nameOf } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { absolute } from "../../effects/text.js";
import { quoteWords } from "../../tools/arguments.js";
import { objectOf } from "../../tree/jsonc.js";
import { languageByName } from "../../tree/language.js";
import { lineWith } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";

/** A tool that runs the commands of its settings, and then a packer. */
interface ReleaseTool {
  /** The words that start it. */
  readonly name: string;
  readonly files: RegExp;
  /** What such a file must hold, if other tools use it too. */
  readonly holds?: RegExp;
  /** Where a package.json holds its settings. */
  readonly field?: string;
  readonly hook: RegExp;
  /** The setting for the folder that it publishes. */
  readonly folder?: string;
  /** npm's by default. */
  readonly packer?: string;
}

export const RELEASE_TOOLS: readonly ReleaseTool[] = [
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
  {
    name: "cargo release",
    files: /^(?:Cargo|release)\.toml$/,
    holds: /^pre-release-hook\b/m,
    hook: /^pre-release-hook$/,
    // It commits what its hook writes.
    packer: "cargo publish --workspace --allow-dirty",
  },
  {
    name: "cibuildwheel",
    files: /^(?:pyproject|cibuildwheel)\.toml$/,
    holds: /^before-(?:all|build)\b/m,
    hook: /^(?:before-(?:all|build)|repair-wheel-command)$/,
    packer: "uv build",
  },
];

const TEXT = /"""[\s\S]{0,9999}?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
/** How cibuildwheel spells the project's folder. */
export const OWN_FOLDER = /\{(?:project|package)\}/g;
const SETTING = new RegExp(
  `([\\w:-]{1,40})["']?\\s{0,9}[:=]\\s{0,9}(${TEXT.source}|\\[(?:[\\s,]|${TEXT.source}){0,200}\\])`,
  "g",
);

/** The shell lines that a release tool runs in a folder, the packer last. Undefined for any other program. */
export function linesOfTool(
  [program = "", ...args]: readonly string[],
  tree: Tree,
  cwd: string,
): { line: string; why?: Step }[] | undefined {
  const tool = RELEASE_TOOLS.find(({ name }) => [nameOf(program), `${program} ${args[0]}`].includes(name));
  if (!tool) return undefined;
  const settings = tree.children(cwd).flatMap((file) => {
    const name = nameOf(file);
    if (!tool.files.test(name) && name !== "package.json" && name !== "pyproject.toml") return [];
    const text = tree.textIfAny(file);
    const data = /\.(?:[cm]?[jt]s|toml)$/.test(name) ? undefined : readYaml(text);
    const pairs = data ? pairsIn(name === "package.json" ? objectOf(data)[tool.field ?? ""] : data) : pairsInCode(text);
    return pairs.map(([key, value]) => ({ key, line: value, why: { rule: key, file, line: lineWith(text, key) } }));
  });
  const folders = settings.flatMap(({ key, line }) => (key === tool.folder ? line : []));
  // What the tool fills in, such as the version, is no path of the tree.
  const hooks = settings.flatMap(({ key, line, why }) =>
    tool.hook.test(key) ? { line: line.replace(/\$\{[^{}]*\}/g, "$FILLED_IN").replace(OWN_FOLDER, "."), why } : [],
  );
  const folder = args.filter((word) => tree.kind(joinPath(cwd, word) ?? "") === "folder").slice(-1);
  if (tool.packer) return [...hooks, { line: `${tool.packer} ${quoteWords(folder)}` }];
  // Settings that are code can hold a plugin, and others can name one of the tree.
  const code = [
    ...tree
      .children(cwd)
      .filter((file) => tool.files.test(nameOf(file)))
      .map(absolute),
    ...settings.flatMap(({ key, line }) => [key, line].filter((text) => /^\.\/\S+$/.test(text))),
  ].filter((path) => languageByName(path) === "javascript");
  return [
    ...hooks,
    ...code.map((path) => ({ line: quoteWords(["node", path]) })),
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
    (value.match(TEXT) ?? []).map(
      (quoted) =>
        [
          key,
          quoted
            .replace(/^"""|"""$/g, '"')
            .slice(1, -1)
            .replace(/\\(["'])/g, "$1"),
        ] as const,
    ),
  );
}
