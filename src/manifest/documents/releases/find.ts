import { ancestorsOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { unreadTaskFiles } from "../../commands/unread-tasks.js";
import { Ledger, Recording } from "../../effects/ledger.js";
import { locate } from "../../effects/locate.js";
import { SUPPLIED } from "../../effects/text.js";
import { resolveFile } from "../../languages/javascript/resolve.js";
import type { Call } from "../../languages/shell/call.js";
import { closureOf, isBuilding } from "../../routes/dependencies.js";
import type { Found } from "../../routes/route.js";
import { actionOf } from "../../tools/table.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { OTHER_SERVICE, otherServicePipelines } from "./other-services.js";
import { type Packing, packingOf, routesInCode } from "./packers.js";
import { type Pipeline, runSteps } from "./pipeline.js";
import { scriptPipelines } from "./scripts.js";
import { gitlabPipelines, workflowPipelines } from "./workflows.js";

/** A pipeline that ends in a packer. */
export interface Release extends Pipeline {
  /** In order, each with the step that leads to it. */
  readonly packings: readonly (Packing & { readonly why: Step })[];
  /** Why it could not be read to its end. It may then pack any package. */
  readonly failure?: { readonly error: unknown; readonly file: string };
}

const WORKFLOW = /^\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const OF_INTEREST = /release|publish|(?:make|just|jenkins)file$|package\.json$|\.(?:ba)?sh$|\.(?:ya?|to)ml$/i;
/** What can neither start a packer nor say where it runs is passed over in the search for one. */
const LEADS_ON =
  /^(?:packages|execute|shell|make|just|wrapper.*|command|environment|xargs|runAll|concurrently|turbo|lerna|pythonPackages|pwd|echo|dirname|basename|realpath|elsewhere|list|find|git)$/;
const BUILDS_ONLY = /^(?:install|i|ci|sync|add)$/;
const OWN_MODULE = /\b(?:from |require\(|import\()["'](\.\/[\w./-]{1,200})["']/g;
const PROGRAM = /\.(?:[cm]?[jt]s|py)$/;

/** Every workflow job, script, task and release tool of the tree that comes to a packer. */
export function findReleases(tree: Tree, packages: readonly Found[]): Release[] {
  const roots = new Set(packages.map(({ pkg }) => pkg.root));
  const pipelinesIn = (file: string): Pipeline[] => {
    if (file === ".gitlab-ci.yml") return gitlabPipelines(tree, file);
    if (OTHER_SERVICE.test(file)) return otherServicePipelines(tree, file);
    return WORKFLOW.test(file) ? workflowPipelines(tree, file, [...roots]) : scriptPipelines(tree, file, roots);
  };
  return tree.paths
    .filter((file) => OF_INTEREST.test(file) && !file.includes("node_modules/") && !sideFolderAbove(tree.folders, file))
    .flatMap((file): Release[] => {
      const { value = [], failure } = tree.meter.measure(() =>
        pipelinesIn(file).map((pipeline) => ({ ...pipeline, packings: packingsIn(tree, pipeline) })),
      );
      if (failure) return [{ steps: [], packings: [], failure: { ...failure, file } }];
      return value.filter(({ packings, job }) => packings.some(({ publishes }) => publishes || (job?.uploads ?? true)));
    });
}

/** A trial run, whose effects are dropped. */
function packingsIn(tree: Tree, { steps }: Pipeline): Release["packings"] {
  const packings: Release["packings"][number][] = [];
  const ledger = new Ledger(tree, { root: ROOT, phase: "use" }, new Recording(() => {}));
  for (const step of steps) {
    runSteps([step], ledger, (argv, call, run) => {
      const [program = "", ...args] = argv;
      const found = [packingOf(argv, call) ?? packingsInProgram(argv, call)].flat();
      packings.push(...found.map((packing) => ({ ...packing, why: step.why })));
      const action = actionOf(nameOf(program), args);
      const leadsOn = action
        ? LEADS_ON.test(action) && !BUILDS_ONLY.test(args[0] ?? "")
        : /\/|\.sh$/.test(program) || unreadTaskFiles(tree, program, call.cwd).length > 0;
      return leadsOn && found.length === 0 ? run(argv, call) : [SUPPLIED];
    });
  }
  return packings;
}

/** Where a program packs is not worked out, so it may pack any package of the route. */
export function packingsInProgram(argv: readonly string[], call: Call): Packing[] {
  const { tree } = call.ledger;
  const script = argv.slice(0, 4).find((word) => PROGRAM.test(word));
  const tasks = unreadTaskFiles(tree, argv[0] ?? "", call.cwd).filter((file) => !/\.(?:ya?|to)ml$/.test(file));
  const [path] = script === undefined ? tasks : locate(tree, script, call.cwd, call.cwd).paths;
  return (path === undefined ? [] : routesOfProgram(tree, path)).map((route) => ({
    route,
    folders: [],
    members: [],
    publishes: true,
    tags: [],
  }));
}

/** The packer may be started by a module of the program that lies in or below its folder. */
const routesOfProgram = perTree((tree, program: string): string[] => {
  const importedBy = (file: string): string[] =>
    [...tree.textIfAny(file).matchAll(OWN_MODULE)].flatMap(([, path = ""]) =>
      resolveFile(tree, joinPath(parentOf(file), path) ?? file),
    );
  return [...new Set([...closureOf([program], importedBy)].flatMap((file) => routesInCode(tree.textIfAny(file))))];
});

/** The packages that a use of a packer may be for. A staged folder is taken for the package around it, or else for any. */
export function packedBy(packing: Packing, { packings }: Release, packages: readonly Found[]): Found[] {
  const { route, folders, members } = packing;
  const ofRoute = packages.filter((found) => found.route === route);
  const at = (folder: string): Found[] => ofRoute.filter(({ pkg }) => pkg.root === folder && !pkg.isWorkspaceOnly);
  const around = (folder: string): Found[] =>
    ancestorsOf(folder)
      .map((above) => at(above).filter(({ pkg }) => !pkg.unpublishable))
      .find((some) => some.length > 0) ?? ofRoute;
  // A job for many folders also comes to those of other routes, where its packer finds nothing.
  const isForeign = (folder: string): boolean =>
    isBuilding(route) &&
    folder !== ROOT &&
    packages.some((found) => found.pkg.root === folder && isBuilding(found.route));
  if (folders.length > 0)
    return folders.flatMap((folder) => (at(folder).length > 0 || isForeign(folder) ? at(folder) : around(folder)));
  const named = members.map((member) =>
    ofRoute.filter(({ pkg }) => [pkg.name, pkg.root, `./${pkg.root}`].includes(member)),
  );
  if (named.length > 0 && named.every((some) => some.length > 0)) return named.flat();
  const isUpload =
    route !== "npm" &&
    packings.some((other) => other.route === route && other.folders.length + other.members.length > 0);
  return isUpload && members.length === 0 && packing.publishes
    ? []
    : ofRoute.filter(({ pkg }) => !pkg.unpublishable || !isBuilding(route));
}
