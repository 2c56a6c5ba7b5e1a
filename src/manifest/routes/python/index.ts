import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { causeOf } from "../../tree/budget.js";
import { perTree, type Tree } from "../../tree/tree.js";
import type { Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { buildWheel } from "./build.js";
import { Projects } from "./projects.js";
import { type Requirement, requirementsOf } from "./requirements.js";
import { Setting } from "./setting.js";
import { NOT_IN_WHEEL, Wheel } from "./wheel.js";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const VENDORED = /(^|\/)(node_modules|site-packages)\//;
const PACKAGING_TABLES = [
  ["project"],
  ["build-system"],
  ["tool", "poetry"],
  ["tool", "flit"],
  ["tool", "setuptools"],
  ["tool", "maturin"],
];

interface Project {
  readonly root: string;
  readonly name: string | undefined;
  readonly pyproject: Setting;
}

export const pythonRoute: Route = {
  name: "python",
  discover(tree) {
    const roots = new Set(
      MANIFESTS.flatMap((name) => tree.named(name))
        .filter((path) => !VENDORED.test(path))
        .map(parentOf),
    );
    const projects = new Projects();
    const readable: Project[] = [];
    const unreadable: Package[] = [];
    for (const root of [...roots].sort()) {
      try {
        const pyproject = Setting.read(tree, childOf(root, "pyproject.toml"));
        if (isProject(tree, root, pyproject)) readable.push({ root, name: nameOf(tree, root, pyproject), pyproject });
      } catch (error) {
        unreadable.push(wholeFolder(root, { rule: messageOf(error) }, causeOf(error)));
      }
    }
    for (const { root, name } of [...readable, ...unreadable]) projects.add(root, name);
    return [...readable.map((project) => packageOf(tree, project, projects)), ...unreadable];
  },
};

/** The same file names also hold the settings of linters, and modules that set up something else. */
function isProject(tree: Tree, root: string, pyproject: Setting): boolean {
  if (PACKAGING_TABLES.some((keys) => pyproject.at(...keys).isSet)) return true;
  if (/^\[(metadata|options)\b/m.test(tree.textIfAny(childOf(root, "setup.cfg")))) return true;
  const script = childOf(root, "setup.py");
  if (!tree.kind(script)) return false;
  return (
    root === ROOT ||
    pyproject.isSet ||
    /setuptools|distutils|import[ \t(]+(\w+, *){0,9}setup\b/.test(tree.text(script) ?? "setuptools")
  );
}

function nameOf(tree: Tree, root: string, pyproject: Setting): string | undefined {
  const tool = pyproject.at("tool");
  return (
    pyproject
      .at("project", "name")
      .or(tool.at("poetry", "name"))
      .or(tool.at("flit", "metadata", "module")).text ??
    /^name[ \t]*[=:][ \t]*([\w.-]+)/m.exec(tree.textIfAny(childOf(root, "setup.cfg")))?.[1] ??
    /\bsetup\(\s*name\s*=\s*["']([\w.-]+)["']/.exec(tree.textIfAny(childOf(root, "setup.py")))?.[1]
  );
}

function packageOf(tree: Tree, { root, name, pyproject }: Project, projects: Projects): Package {
  const requirements = requirementsOf(tree, root, pyproject);
  const rootsOf = ({ name, path }: Requirement): readonly string[] =>
    path === undefined ? projects.named(name) : [path, tree.realPath(path) ?? path];
  const tool = pyproject.at("tool");
  const classifiers = [...pyproject.at("project", "classifiers").texts, ...tool.at("poetry", "classifiers").texts];
  let wheel: Wheel | undefined;
  return {
    root,
    name,
    unpublishable:
      classifiers.some((classifier) => classifier.startsWith("Private ::")) ||
      tool.at("uv", "package").value === false ||
      tool.at("poetry", "package-mode").value === false,
    hasProgram: pyproject.at("project", "scripts").isSet || tool.at("poetry", "scripts").isSet,
    dependencies: [...new Set(requirements.flatMap(rootsOf))].filter((other) => other !== root),
    install(ledger) {
      // A wheel or an archive in the tree, or a folder that is not recognised as a project.
      for (const { path, why } of requirements)
        if (path && !projects.has(tree.realPath(path) ?? path)) ledger.installed(path, why);
      wheel = new Wheel(ledger.rootedAt(root), pyproject, projects);
      buildWheel(wheel);
    },
    leavesOut: (path) => wheel?.excluded.get(path) ?? wheel?.selection ?? NOT_IN_WHEEL,
  };
}

const projectsOf = perTree<Package[], []>((tree) => pythonRoute.discover(tree, tree.folders, []));

/** Builds the project at a path, with those that it requires. */
export function buildPythonProject(path: string, why: Why, ledger: Ledger): void {
  if (ledger.tree.kind(path) !== "folder") ledger.installed(path, why);
  for (const project of projectsOf(ledger.tree).filter(({ root }) => root === path)) {
    project.install(ledger);
    for (const root of project.dependencies)
      ledger.start({ kind: "build", tool: "wheel", args: [root], cwd: root }, why);
  }
}
