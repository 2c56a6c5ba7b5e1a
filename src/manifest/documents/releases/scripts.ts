import { ancestorsOf, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { taskNames } from "../../commands/unread-tasks.js";
import { absolute, SUPPLIED } from "../../effects/text.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { quoteWords } from "../../tools/arguments.js";
import { isCheck } from "../../tools/checks.js";
import { UNREAD_RUNNERS } from "../../tools/table.js";
import { lineCounter } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";
import { MAY_PACK, NAMES_PACKER } from "./packers.js";
import type { Pipeline } from "./pipeline.js";
import { RELEASE_TOOLS } from "./release-tools.js";

const SHELL_SCRIPT = /\.(?:ba)?sh$/;
const NAMED_FOR_RELEASE = /^[\w-]{0,40}(?:release|publish)[\w-]{0,40}(?:\.(?:[cm]?[jt]s|py|sh))?$/i;
const TASK_FILE = /^(?:(?:gnu)?(make)|\.?(just))file$/i;
const RELEASE_TASK =
  /^([\w-]{0,40}(?:release|publish|deploy|upload|push|pack|dist|bundle|mcpb)[\w-]{0,40})(?: [^:\n]{0,99})?:(?!=)/gm;

/** The releases that a maintainer may start by hand from one file. `roots` are the folders of the tree's packages. */
export function scriptPipelines(tree: Tree, file: string, roots: ReadonlySet<string>): Pipeline[] {
  const name = nameOf(file);
  const start = (argv: string[], folder: string, line?: number): Pipeline => ({
    steps: [{ line: quoteWords(argv), folders: [folder], why: { rule: "release", file, line } }],
  });
  const folder = parentOf(file);
  const tools = RELEASE_TOOLS.filter(
    ({ files, holds }) => files.test(name) && (holds?.test(tree.textIfAny(file)) ?? true),
  );
  const tasks = UNREAD_RUNNERS.filter(
    ([, files]) => files.includes(name) && MAY_PACK.test(tree.textIfAny(file)),
  ).flatMap(([runner]) =>
    taskNames(tree, runner, file).flatMap((task) => (MAY_PACK.test(task) ? [[runner, "run", task]] : [])),
  );
  if (tools.length + tasks.length > 0)
    return [...tools.map((tool) => tool.name.split(" ")), ...tasks].map((argv) => start(argv, folder));

  const manifest = name === "package.json" ? readPackage(tree, folder) : undefined;
  if (manifest) {
    const scripts = [...manifest.scripts].filter(
      ([script, line]) => !/^(?:pre|post)p/.test(script) && MAY_PACK.test(`${script} ${line}`),
    );
    return [
      ...scripts.map(([script]) => start(["npm", "run", script], folder)),
      // `npm version` runs these, and the package is published next.
      ...(["preversion", "version", "postversion"].some((script) => manifest.scripts.has(script))
        ? [
            {
              steps: [
                ["npm", "run", "version"],
                ["npm", "publish"],
              ].flatMap((argv) => start(argv, folder).steps),
            },
          ]
        : []),
      ...RELEASE_TOOLS.flatMap((each) => (each.field && manifest.fields[each.field] ? start([each.name], folder) : [])),
    ];
  }

  const runner = TASK_FILE.exec(name)?.slice(1).join("").toLowerCase();
  const isScript = SHELL_SCRIPT.test(name) || (NAMED_FOR_RELEASE.test(name) && !/(?:^|\/)(?:src|lib)\//.test(file));
  const text = runner || (isScript && !isCheck(name)) ? tree.textIfAny(file) : "";
  if (!(runner || NAMED_FOR_RELEASE.test(name) ? MAY_PACK : NAMES_PACKER).test(text && `${name} ${text}`)) return [];
  const lineAt = lineCounter(text);
  if (runner)
    return [...text.matchAll(RELEASE_TASK)].map(({ 1: task = "", index }) =>
      start([runner, task], folder, lineAt(index)),
    );
  // Whoever starts it may give it a version or a package's name.
  return [start([absolute(file), SUPPLIED, SUPPLIED], ancestorsOf(file).find((above) => roots.has(above)) ?? ROOT)];
}
