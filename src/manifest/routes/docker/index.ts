import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Step } from "../../../domain/manifest.js";
import { nearestBuilder } from "../../dependencies.js";
import { textOf } from "../../json.js";
import { lineCounter } from "../../lines.js";
import { realKind } from "../../real-kind.js";
import { objectOf } from "../../references/javascript/json.js";
import { readYaml } from "../../references/javascript/workspaces.js";
import { Repository } from "../../repository.js";
import type { Found, Ledger, Package, Route } from "../../route.js";
import { type Reading, readingsOf } from "./readings.js";

const CLONE = /\b(?:git clone|ADD)\b.{0,200}?(?:\/\/|@)[\w.-]{1,100}[/:]([\w-]{1,100})\/([\w.-]{1,100})(?![\w./-])/gi;

export const dockerRoute: Route = {
  name: "docker",
  discover: (tree, _folders, earlier) => [
    ...[...tree.named("Dockerfile"), ...tree.named("Containerfile")].map((file) =>
      image(tree, file, parentOf(file), earlier),
    ),
    ...tree
      .named("smithery.yaml")
      .flatMap((config) => chosenBy(tree, config).map((file) => image(tree, file, parentOf(config), earlier))),
  ],
};

/** Smithery builds the image that it runs from the file that its configuration names. */
function chosenBy(tree: FileTree, config: string): string[] {
  const root = parentOf(config);
  const named = textOf(objectOf(readYaml(tree, config)?.build).dockerfile);
  const file = named === undefined ? undefined : joinPath(root, named);
  return file === undefined || file === childOf(root, "Dockerfile") || realKind(tree, file) !== "file" ? [] : [file];
}

function image(tree: FileTree, file: string, root: string, earlier: readonly Found[]): Package {
  const unused: Step = { rule: "neither copies it into the last stage nor runs it", file };
  let outcome: Reading[] | Error | undefined;
  // Most Dockerfiles of a tree are left out, and are never read.
  const readings = (): Reading[] | Error => {
    try {
      outcome ??= readingsOf(tree, file);
    } catch (error) {
      outcome = new Error(messageOf(error));
    }
    return outcome;
  };
  const builder = (): string | undefined => nearestBuilder(earlier, root);
  return {
    root,
    unpublishable: false,
    hosted: true,
    get dependencies(): string[] {
      const all = readings();
      const isPrebuilt = Array.isArray(all) && all.some(({ build, fitsBest }) => fitsBest && build.missing.length > 0);
      return isPrebuilt ? [builder() ?? []].flat() : [];
    },
    install(ledger) {
      const all = readings();
      ledger.installed(file, { rule: "is run to build the image", file });
      doubtOwnClone(file, ledger);
      // Its context can be any folder above it.
      if (all instanceof Error) ledger.unknown(ROOT, { rule: `could not be followed: ${all.message}`, file });
      else for (const reading of all) mark(reading, builder() !== undefined, reading.sure ? ledger : ledger.doubtful());
    },
    leavesOut(path) {
      const all = readings();
      return (Array.isArray(all) ? all[0]?.excludedBy(path) : undefined) ?? unused;
    },
  };
}

/** An image can take the whole repository from its host, and nothing from the context. */
function doubtOwnClone(file: string, ledger: Ledger): void {
  const text = ledger.tree.text(file) ?? "";
  const clones = [...text.matchAll(CLONE)];
  const repository = clones.length > 0 ? new Repository(ledger.tree, ledger.folders) : undefined;
  const own = clones.find(([, owner = "", name = ""]) => repository?.kinshipOf(owner, name) === "own");
  if (own) ledger.unknown(ROOT, { rule: "clones the repository", file, line: lineCounter(text)(own.index) });
}

function mark({ build, context, fitsBest }: Reading, hasBuilder: boolean, ledger: Ledger): void {
  build.mark(ledger);
  for (const { path, why } of build.missing) {
    if (ledger.tree.kind(childOf(context, path))) continue;
    // It may be spelt in another letter case, or be made from anything before the build.
    ledger.unknown(childOf(context, path), why);
    if (fitsBest && !hasBuilder)
      ledger.unknown(context, { ...why, rule: `${why.rule} takes ${path}, which the tree does not hold` });
  }
}
