import { childOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Ledger } from "../../effects/ledger.js";
import { ownLocation } from "../../effects/text.js";
import { textOf } from "../../tree/json.js";
import { type JsonObject, objectOf, stringsIn } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import { readmesIn } from "../../tree/readmes.js";
import { repositoryOf } from "../../tree/repository.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";
import { closureOf, nearestBuilder } from "../dependencies.js";
import { followSteps } from "../handed-out.js";
import { pathsInText, pathsNamed, takePaths } from "../named-paths.js";
import type { Found, Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";

const ACTION_FILES = ["action.yml", "action.yaml"];
const USES = /\buses: *["']?([\w-]{1,100})\/([\w.-]{1,100})\/([\w./-]{1,300})@/g;
const HOOKS = ".pre-commit-hooks.yaml";
/** For these, pre-commit builds nothing, or builds a package that has a route. */
const KNOWN_LANGUAGE =
  /^(?:(?:unsupported_)?script|system|unsupported|pygrep|fail|docker_image|python\w*|node|golang|rust)$/;
const OWN_FOLDER = /\$\{\{ *github\.action_path *\}\}/g;
const NOT_RUN: Step = { rule: "the action or hook neither runs nor names it" };

/** A GitHub Action or a pre-commit hook. Its user's runner fetches the whole tree, and runs only what it names. */
export const actionRoute: Route = {
  name: "action",
  discover(tree, _folders, earlier) {
    const files = [
      // Those in .github are parts of the project's own workflows.
      ...ACTION_FILES.flatMap((name) => tree.named(name)).filter((file) => !/(?:^|\/)(?:\.|node_modules\/)/.test(file)),
      ...tree.named(HOOKS).filter((file) => file === HOOKS),
    ];
    const pages = [...readmesIn(tree, ROOT), ...files];
    const offered = [...closureOf(pages, (file) => usedBy(tree, file))].slice(pages.length);
    return [
      ...[...files, ...offered].flatMap((file) => actionOf(tree, file, earlier)),
      ...offered.filter((file) => !ACTION_FILES.includes(nameOf(file))).map(sharedWorkflow),
    ];
  },
};

/** The tree's own actions and workflows that a file names by the repository's address, as its users do. */
function usedBy(tree: Tree, file: string): string[] {
  const uses = [...(tree.text(file) ?? "").matchAll(USES)];
  const repository = uses.length > 0 ? repositoryOf(tree) : undefined;
  return uses
    .flatMap(([, owner = "", name = "", path = ""]) => (repository?.kinshipOf(owner, name) === "other" ? [] : path))
    .flatMap((path) => [path, ...ACTION_FILES.map((name) => childOf(path, name))])
    .filter((path) => tree.indexOf(path) >= 0);
}

function sharedWorkflow(file: string): Package {
  return {
    root: ROOT,
    unpublishable: true,
    addsOnly: true,
    dependencies: [],
    install(ledger) {
      ledger.installed(file, { rule: "is offered to other projects' workflows", file });
      // It may check this repository out, and run its scripts.
      doubtOwnPaths(ledger.tree.textIfAny(file), file, ledger);
    },
    leavesOut: () => NOT_RUN,
  };
}

function actionOf(tree: Tree, file: string, earlier: readonly Found[]): Package[] {
  const root = parentOf(file);
  const settings = readYaml(tree.textIfAny(file));
  if (settings === undefined)
    return [{ ...wholeFolder(root, { rule: "cannot be parsed", file }, "unreadable"), addsOnly: true }];
  const entries = (file === HOOKS ? [settings].flat() : [objectOf(settings).runs ?? []].flat()).map(objectOf);
  if (entries.length === 0) return [];
  const builder = nearestBuilder(earlier, root);
  const images = earlier.filter(({ route, pkg }) => route === "docker" && pkg.root === root);
  return [
    {
      root,
      unpublishable: true,
      // Only a tree that is an action is explained by one.
      addsOnly: builder !== undefined || root !== ROOT || file === HOOKS,
      dependencies: builder === undefined ? [] : [builder],
      install(ledger) {
        ledger.installed(file, { rule: "says what runs", file });
        for (const entry of entries) {
          followEntry(entry, file, ledger.launched());
          const image = textOf(entry.image) ?? (entry.language === "docker" ? "Dockerfile" : "docker://");
          const isKnown = image === "Dockerfile" ? images.length > 0 : image.startsWith("docker://");
          // The runner builds an image in the folder of its Dockerfile.
          const context = isKnown ? root : parentOf(joinPath(root, image) ?? file);
          if (image === "Dockerfile") for (const { pkg } of images) pkg.install(ledger);
          const isBuilt = entry.language !== "docker" && !KNOWN_LANGUAGE.test(textOf(entry.language) ?? "script");
          // A bundle that is committed was built from something.
          const isBundle = builder === undefined && /(?:^|\/)(?:dist|lib)\//.test(textOf(entry.main) ?? "");
          if (!isKnown || isBuilt || isBundle)
            ledger.unknown(context, { rule: "is built in a way that is not modelled", file }, "not_modelled");
        }
        const defaults = Object.values(objectOf(objectOf(settings).inputs)).map((input) => objectOf(input).default);
        doubtOwnPaths(defaults, file, ledger);
      },
      leavesOut: () => NOT_RUN,
    },
  ];
}

function followEntry(entry: JsonObject, file: string, ledger: Ledger): void {
  const { tree, root } = ledger;
  const whyOf = (text: string) => ({
    rule: `${nameOf(file)} runs it`,
    file,
    line: lineWith(tree.textIfAny(file), text.split("\n")[0] ?? ""),
  });
  for (const script of stringsIn([entry.main, entry.pre, entry.post]))
    takePaths(pathsNamed(tree, script, [root]), whyOf(script), ledger);
  const steps = [entry.steps ?? []].flat().map(objectOf);
  const own = ownLocation(root, true);
  for (const text of stringsIn([entry.entry, steps.map(({ run }) => run)]))
    followSteps(text.replace(OWN_FOLDER, own), whyOf(text), {
      ledger,
      cwd: root,
      variables: [["GITHUB_ACTION_PATH", [own]]],
    });
  doubtOwnPaths([steps, entry.args, entry.entry], file, ledger);
  // A step that works in the action's folder can name its files in any way.
  const inside = steps.filter((step) => /action_path/i.test(String(step["working-directory"])));
  takePaths(pathsInText(tree, stringsIn(inside).join("\n"), [root]), whyOf("action_path"), ledger.doubtful("named"));
}

/** A path with a slash may be the action's own, whatever shell or input it is given to. */
function doubtOwnPaths(values: unknown, file: string, ledger: Ledger): void {
  const words = stringsIn(values).flatMap((text) => text.replace(OWN_FOLDER, "$OWN").match(/\S*[/\\]\S+/g) ?? []);
  const paths = pathsInText(ledger.tree, words.join(" ").replaceAll("$env:", "$"), [ledger.root, ROOT]);
  takePaths(paths, { rule: "names it", file }, ledger.doubtful("named"));
}
