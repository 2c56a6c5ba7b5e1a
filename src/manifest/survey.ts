import type { FileTree } from "../artifact/file-tree.js";
import type { FolderNames, Manifest } from "../domain/manifest.js";
import { Answers } from "./answers.js";
import { compareArchive } from "./documents/published/index.js";
import { publishedTarget } from "./documents/published/own-route.js";
import { follow } from "./followers.js";
import { discover } from "./installs/discover.js";
import { InstallWalker } from "./installs/install-walker.js";
import { isTarget, type Narrowing } from "./installs/narrowing.js";
import { planInstalls } from "./installs/plans.js";
import type { Survey } from "./installs/survey-data.js";
import type { Package } from "./routes/route.js";
import { Tree } from "./tree/tree.js";
import { Analysis } from "./walk/analysis.js";

export interface SurveyOptions extends Pick<Narrowing, "targets"> {
  readonly folders: FolderNames;
  readonly published?: readonly FileTree[] | undefined;
  /** Whether a file is docs, a test or the like. Without it, an archive that has generated files settles nothing. */
  readonly hasRole?: ((path: string) => boolean) | undefined;
}

/** Finds the ways to install an artifact, and each one's answer for every file. */
export function surveyTree(source: FileTree, options: SurveyOptions): Survey {
  const { folders, published = [], targets = [], hasRole = () => false } = options;
  const tree = new Tree(source, folders);
  const { all, releases, offers } = tree.packaging
    ? { all: [publishedTarget(tree, tree.packaging)], releases: [], offers: [] }
    : discover(tree);
  const isNamed = (pkg: Package): boolean => targets.some((target) => isTarget(target, pkg));
  const { plans, whyNot } = planInstalls(tree, all, isNamed, offers);
  const archives = published.map((archive) => compareArchive(tree, all, archive, judge(archive, folders)));
  const walker = new InstallWalker(new Analysis(tree, follow), all, plans, { archives, releases, hasRole });

  const surveyed = walker.walkAll();
  const { steps, answers } = walker.analysis.evidence;
  return {
    installs: surveyed,
    packages: all.map((found) => {
      const { root, name, addsOnly } = found.pkg;
      const why = whyNot(found);
      return {
        route: found.route,
        root,
        ...(name !== undefined && { name }),
        isTarget: !addsOnly,
        dependencies: walker.reached.has(found) ? walker.dependenciesOf(found).map(walker.positionOf) : [],
        ...(why !== undefined && { whyNot: why }),
      };
    }),
    steps,
    answers,
    publishedOnly: [...new Set(archives.flatMap(({ publishedOnly }) => publishedOnly))].sort(),
  };
}

function judge(archive: FileTree, folders: FolderNames): Manifest {
  return new Answers(surveyTree(archive, { folders }), archive.paths).manifest([0]);
}
