import { ancestorsOf, childOf, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { ANY } from "../../effects/text.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";
import { nearestBuilder } from "../dependencies.js";
import type { Found, Package } from "../route.js";
import { Build } from "./build.js";
import { contextFilter, contextsOf } from "./context.js";
import { Selector } from "./image.js";
import type { Invocations } from "./invocations/index.js";
import { COMPUTED, type Invocation, type NamedContext } from "./invocations/resolve.js";
import { doubtOwnClone, markReading } from "./marking.js";
import { readDockerfile } from "./readings.js";

type Work = (ledger: Ledger) => void;

/** The named contexts that any build of a Dockerfile is given. */
export function namedContextsOf(file: string, { builds }: Invocations): NamedContext[] {
  return builds.flatMap((build) => (build.file === file ? build.namedContexts : []));
}

/**
 * The images that the tree's own files ask for, as one package for each package that holds such a file.
 * Nothing says that users get them, so what they take is only unknown.
 */
export function invokedImages(tree: Tree, { builds, failures }: Invocations, earlier: readonly Found[]): Package[] {
  const roots = new Set(earlier.flatMap(({ pkg }) => (pkg.addsOnly || pkg.unpublishable ? [] : pkg.root)));
  const hostOf = (file: string): string => ancestorsOf(file).find((folder) => roots.has(folder)) ?? ROOT;
  const selector = new Selector(tree);
  const byHost = new Map<string, Map<string, Work>>();
  const add = (host: string, key: unknown, work: Work): unknown =>
    remember(byHost, host, () => new Map()).set(JSON.stringify(key), work);

  for (const why of failures) add(hostOf(why.file), why, (ledger) => ledger.gaveUp(why.cause, why));
  for (const build of builds) {
    const host = hostOf(build.why.file);
    if (isPlain(build, host) || isPlain(build, ROOT)) continue;
    const hasBuilder = (): boolean => nearestBuilder(earlier, build.context) !== undefined;
    add(host, { ...build, why: undefined }, (ledger) => play(build, hasBuilder(), selector, ledger.doubtful()));
  }
  const unused = { rule: "no image that it asks for takes it" };
  return [...byHost].map(([root, works]) => ({
    root,
    unpublishable: false,
    addsOnly: true,
    dependencies: [],
    install(ledger) {
      for (const work of works.values()) work(ledger);
    },
    leavesOut: () => unused,
  }));
}

/** Such a build counts whether or not anything asks for it. */
function isPlain({ file, context, target, namedContexts, arguments: given }: Invocation, root: string): boolean {
  const isUsual = file === childOf(root, "Dockerfile") && context === root && target === undefined;
  return isUsual && given.length === 0 && namedContexts.every(({ exact }) => exact);
}

function play(invocation: Invocation, hasBuilder: boolean, selector: Selector, ledger: Ledger): void {
  const { file, inline, context, target, namedContexts, why } = invocation;
  const { tree } = ledger;
  ledger.unknown(file, why);
  doubtOwnClone(file, ledger);
  for (const { path, exact } of namedContexts) if (!exact) ledger.unknown(path, why);
  selector.spend(tree.filesUnder(context).length);
  const contexts = contextsOf(tree, context, contextFilter(tree, file, context), namedContexts);
  const given = new Map(invocation.arguments);
  const build = new Build(
    file,
    readDockerfile(inline ?? tree.text(file)),
    { ...contexts, arguments: given },
    selector,
    why,
  );
  const stage = target === undefined ? undefined : COMPUTED.test(target) ? ANY : target;
  markReading({ build, context, fitsBest: true }, hasBuilder, ledger, stage);
}
