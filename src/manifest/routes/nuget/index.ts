import { nameOf, parentOf } from "../../../artifact/paths.js";
import { closureOf } from "../dependencies.js";
import { orUnreadable } from "../project-files.js";
import type { Package, Route } from "../route.js";
import { buildProject } from "./build.js";
import { Project } from "./project.js";

export const nugetRoute: Route = {
  name: "nuget",
  discover(tree) {
    const files = tree.paths.filter(
      (path) => /\.(?:cs|fs|vb)proj$/.test(path) && !/node_modules\/|(?:^|\/)\._/.test(path),
    );
    const tests = new Set<Package>();
    const all = files.flatMap((file) =>
      orUnreadable(parentOf(file), file, () => {
        const project = new Project(tree, file);
        const pkg = packageOf(project);
        if (project.isTest) tests.add(pkg);
        return [pkg];
      }),
    );
    // A test project is no package, unless a package refers to it.
    const referredTo = ({ dependencies }: Package): Package[] => all.filter(({ root }) => dependencies.includes(root));
    const products = all.filter((pkg) => !tests.has(pkg));
    return [...closureOf(products, referredTo)];
  },
};

function packageOf(project: Project): Package {
  const { file, root } = project;
  const names = [project.property("PackageId"), project.property("AssemblyName"), nameOf(file).replace(/\.\w+$/, "")];
  const name = names.find((each) => each !== undefined && /^[\w.-]+$/.test(each));
  const references = project.elements.filter((element) => element.name === "ProjectReference");
  const step = { rule: "is no source of the project, and no item names it", file };
  return {
    root,
    ...(name !== undefined && { name }),
    unpublishable: project.property("IsPackable")?.toLowerCase() === "false",
    dependencies: references.flatMap((item) => project.paths(item.attributes.Include ?? "", item)).map(parentOf),
    install: (ledger) => buildProject(project, ledger),
    leavesOut: () => step,
  };
}
