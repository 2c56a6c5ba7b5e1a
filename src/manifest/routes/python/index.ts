import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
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
        unreadable.push(unreadablePackage(root, messageOf(error)));
      }
    }
    for (const { root, name } of [...readable, ...unreadable]) projects.add(root, name);
    return [...readable.map((project) => packageOf(tree, project, projects)), ...unreadable];
  },
};

/** The same file names also hold the settings of linters, and modules that set up something else. */
function isProject(tree: FileTree, root: string, pyproject: Setting): boolean {
  if (PACKAGING_TABLES.some((keys) => pyproject.at(...keys).isSet)) return true;
  if (/^\[(metadata|options)\b/m.test(tree.text(childOf(root, "setup.cfg")) ?? "")) return true;
  const script = childOf(root, "setup.py");
  if (!tree.kind(script)) return false;
  return (
    root === ROOT ||
    pyproject.isSet ||
    /setuptools|distutils|import[ \t(]+(\w+, *){0,9}setup\b/.test(tree.text(script) ?? "setuptools")
  );
}

function nameOf(tree: FileTree, root: string, pyproject: Setting): string | undefined {
  const tool = pyproject.at("tool");
  return (
    pyproject
      .at("project", "name")
      .or(tool.at("poetry", "name"))
      .or(tool.at("flit", "metadata", "module")).text ??
    /^name[ \t]*[=:][ \t]*([\w.-]+)/m.exec(tree.text(childOf(root, "setup.cfg")) ?? "")?.[1] ??
    /\bsetup\(\s*name\s*=\s*["']([\w.-]+)["']/.exec(tree.text(childOf(root, "setup.py")) ?? "")?.[1]
  );
}

function packageOf(tree: FileTree, { root, name, pyproject }: Project, projects: Projects): Package {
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

function unreadablePackage(root: string, rule: string): Package {
  return wholeFolder(root, "unknown", { rule });
}
