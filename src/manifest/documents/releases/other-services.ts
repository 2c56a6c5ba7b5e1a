import { joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import { quoteWords } from "../../tools/arguments.js";
import { Unreadable } from "../../tree/budget.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";
import { MAY_PACK, NAMES_PACKER } from "./packers.js";
import type { Pipeline, ReleaseStep } from "./pipeline.js";

/** CircleCI, Azure Pipelines, Travis, Bitbucket, Buildkite, Drone, Woodpecker, AppVeyor, CodeBuild and Jenkins. */
export const OTHER_SERVICE =
  /^(?:\.(?:circleci|buildkite|woodpecker|azure[\w-]*|pipelines)\/[^/]+|\.?(?:azure-pipelines|travis|bitbucket-pipelines|drone|woodpecker|appveyor|buildspec)[^/]*)\.ya?ml$|^Jenkinsfile$/;

const COMMAND = /^(?:run|commands?|cmd|bash|sh|ps|pwsh|powershell|(?:\w+_)?(?:script|install)|before_\w+)$/;
const HANDED = /^(?:inputs|parameters|settings|env|environment|variables)$/;
/** Steps that publish without a command. */
const PUBLISHERS: readonly (readonly [step: RegExp, line: string])[] = [
  [/"provider":"npm"|"task":"Npm@\d".{0,999}"publish"|\/npm-publish|plugins\/npm/, "npm publish"],
  [/"provider":"pypi"|\/pypi-publish|plugins\/pypi/, "twine upload"],
  [/"provider":"cargo"/, "cargo publish"],
  [/"task":"Docker@\d"|plugins\/docker/, "docker build --push ."],
];
const JENKINS_STEP = /\b(sh|bat|dir)[ (]{1,3}(?:script: ?)?('''|"""|'|")([\s\S]{0,9999}?)\2/g;

/** Which of their jobs hands files to which is not worked out, so every step is taken to come before the packers. */
export function otherServicePipelines(tree: Tree, first: string): Pipeline[] {
  const files = new Set([first]);
  const steps: ReleaseStep[] = [];
  for (const file of files) {
    const text = tree.textIfAny(file);
    const add = (line: string, folders: string[], written = line): void => {
      tree.spend(100 + (text.length >> 8));
      const why = { rule: "release step", file, line: lineWith(text, written.split("\n")[0] ?? "") };
      // A folder of the build machine is the checkout.
      const inTree = folders.flatMap((each) => joinPath(ROOT, each.replace(/^(?:~\/|\$)[^/]*/, ".")) ?? []);
      steps.push({ line, folders: [...new Set([ROOT, ...inTree])], why });
    };
    const visit = (node: unknown, key: string, outer: string[]): void => {
      const table = objectOf(node);
      const folders = [...outer, ...stringsIn([table.working_directory, table.workingDirectory])];
      if (key === "template" && typeof node === "string")
        for (const base of [parentOf(file), ROOT]) files.add(joinPath(base, node.replace(/^\/|@.*/g, "")) ?? file);
      else if (typeof node === "string" && COMMAND.test(key)) add(node, folders);
      else if (Array.isArray(node)) for (const item of node) visit(item, key, folders);
      else if (HANDED.test(key)) add(quoteWords(["action", "--", ...stringsIn(node)]), folders, key);
      for (const [name, value] of Object.entries(table)) visit(value, name, folders);
    };
    const settings = readYaml(text);
    if (file === "Jenkinsfile") {
      const calls = [...text.matchAll(JENKINS_STEP)];
      const folders = calls.flatMap(([, name, , folder = ""]) => (name === "dir" ? folder : []));
      for (const [, name, , line = ""] of calls) if (name !== "dir") add(line, folders);
    } else if (settings === undefined && MAY_PACK.test(text)) throw new Unreadable(`${file} cannot be parsed`);
    else visit(settings, "", []);
    for (const [step, line] of PUBLISHERS) if (step.test(JSON.stringify(settings ?? ""))) add(line, []);
  }
  const packs = ({ line }: ReleaseStep): number => Number(NAMES_PACKER.test(line)) + Number(MAY_PACK.test(line));
  return [{ steps: steps.toSorted((a, b) => packs(a) - packs(b)), job: { uploads: false } }];
}
