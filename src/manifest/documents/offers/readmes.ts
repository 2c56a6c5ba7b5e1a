import { isWithin, parentOf, ROOT } from "../../../artifact/paths.js";
import { isBuilding } from "../../routes/dependencies.js";
import { launchesInJson, launchesInReadme } from "../../routes/launch/commands.js";
import type { Found } from "../../routes/route.js";
import { parseArguments } from "../../tools/arguments.js";
import { maintainerSections } from "../../tree/readme-sections.js";
import type { Repository } from "../../tree/repository.js";
import type { Tree } from "../../tree/tree.js";
import { imageName, isInTests, type Offer, packagesNamed } from "./offer.js";

/** The commands that fetch a package, by route. Those that also run it take only their first operand. */
const INSTALLERS: readonly (readonly [route: string, command: RegExp, runs?: true])[] = [
  ["skill", /(?:(?:npx|bunx|pnpm dlx) (?:-y )?|gh )?\b(?:(?:open)?skills?(?:@\w+)? (?:add|install)|add-skill) /],
  ["plugin", /(?:\/|\b\w+ )(?:plugins?|extensions?) (?:install|add|marketplace add) /],
  ["npm", /\b(?:p?npm|yarn|bun|deno) (?:global )?(?:install|i|add) /],
  ["npm", /\b(?:p?npx|bunx|(?:pnpm|yarn) dlx|(?:p?npm|yarn|bun) (?:create|init)) /, true],
  ["python", /\b(?:(?:uv |python3? -m )?pip[3x]? install|uv tool install|(?:uv|poetry|pdm) add) /],
  ["python", /\b(?:uvx|pipx run|uv tool run) /, true],
  ["cargo", /\bcargo (?:b?install|add) /],
  ["go", /\bgo (?:install|get|run) /],
  ["nuget", /\b(?:dotnet (?:add package|tool install)|dnx) /],
  ["docker", /\b(?:docker|podman) (?:run|pull) /],
];
const NAMES_PACKAGE = "--from --spec --package --git";
const VALUED = `${NAMES_PACKAGE} --python --with --skill -s --agent -a`;
const REPOSITORY =
  /^(?:git\+)?(?:https:\/\/[^/]+\/|git@[^:]+:|github:)?([\w-]+)\/([\w.-]+)(?:\/tree\/[^/]+)?(?:\/([^@#]*)|.*subdirectory=(.*))?/;
const MAX_COMMAND_LENGTH = 300;

export interface Catalogue {
  readonly tree: Tree;
  readonly all: readonly Found[];
  readonly repository: Repository;
}

/** What a README's install lines and launch commands offer, outside its sections for maintainers. */
export function offersInReadme(file: string, catalogue: Catalogue): Offer[] {
  const text = catalogue.tree.textIfAny(file);
  const lines = text.split(/\r?\n/);
  const isForMaintainers = lines.map(maintainerSections());
  const written = lines.flatMap((line, index) => {
    let whole = line;
    for (let next = index + 1; whole.endsWith("\\") && whole.length < MAX_COMMAND_LENGTH; next++)
      whole = `${whole.slice(0, -1).trimEnd()} ${lines[next]?.trim() ?? ""}`;
    return whole.split(/`|&&|[;|]| #|<\/?code>/).flatMap((part) => offersInCommand(part, file, index + 1, catalogue));
  });
  const offers = [...written, ...offersInLaunches(file, launchesInReadme(text), catalogue)];
  return offers.filter(({ why }) => !isForMaintainers[(why.line ?? 1) - 1]);
}

export function offersInLaunchFile(file: string, catalogue: Catalogue): Offer[] {
  const launches = launchesInJson(catalogue.tree.textIfAny(file));
  return offersInLaunches(file, launches, catalogue).map((offer) => ({ ...offer, command: undefined }));
}

/** A launch command offers the package that it fetches, or the one in whose folder it starts a file. */
function offersInLaunches(file: string, launches: ReturnType<typeof launchesInJson>, catalogue: Catalogue): Offer[] {
  return launches.flatMap(({ argv, line }) => {
    const paths = argv.filter((word) => /\/.*[/.]/.test(word) && !/^@|:\/\//.test(word));
    const packages = catalogue.all.filter(({ route, pkg }) =>
      route === "launch"
        ? pkg.root === parentOf(file)
        : isBuilding(route) && paths.some((path) => `/${path}/`.includes(`/${pkg.root}/`)),
    );
    return [
      { packages, why: { rule: "launch command", file, line } },
      ...offersInCommand(argv.join(" "), file, line, catalogue),
    ];
  });
}

function offersInCommand(text: string, file: string, line: number | undefined, catalogue: Catalogue): Offer[] {
  const [route, pattern, runs] = INSTALLERS.find(([, each]) => each.test(text)) ?? [];
  const match = pattern?.exec(text);
  if (route === undefined || !match) return [];
  const command = text.slice(match.index).trim();
  const words = command.slice(match[0].length).replace(/["']/g, "").split(/\s+/);
  const { operands, values } = parseArguments(words, VALUED);
  const wanted = [...values(NAMES_PACKAGE), ...operands].slice(0, runs ? 1 : undefined);
  const names = / (?:create|init) $/.test(match[0])
    ? wanted.map((word) => word.replace(/^(@[^/]+\/)?/, "$1create-"))
    : wanted;
  const found = names.flatMap((word) => packagesMeant(route, word, catalogue));
  const chosen = found.filter(({ pkg }) => values("--skill -s").includes(pkg.name ?? ""));
  const packages = (chosen.length > 0 ? chosen : found).filter(
    // A fixture often bears the name of someone else's package.
    ({ pkg }) => route === "skill" || !isInTests(catalogue.tree, `${pkg.root}/_`),
  );
  const why = { rule: "tells people to install it", file, line };
  return [{ packages, why, labelsOnly: route === "docker", ...(command.length <= MAX_COMMAND_LENGTH && { command }) }];
}

function packagesMeant(route: string, word: string, { tree, all, repository }: Catalogue): Found[] {
  const ofRoute = all.filter((found) => found.route === route);
  if (route === "docker") {
    const [name = "", owner] = imageName(word)?.split("/").reverse() ?? [];
    const isOwn = owner !== undefined && repository.kinshipOf(owner, name) === "own";
    return ofRoute.filter(({ pkg }) => isOwn && pkg.root === ROOT);
  }
  const named = packagesNamed(tree, all, route, word.replace(/^npm:|(?<=.)[@[=<>~].*/g, ""));
  const [, owner, name = "", below, subdirectory] = REPOSITORY.exec(word) ?? [];
  const kinship = owner === undefined ? "other" : repository.kinshipOf(owner, name);
  const folder = (below ?? subdirectory)?.replace(/\/$/, "") || ROOT;
  // The installer of skills searches all that it is given.
  if (route === "skill" && (kinship !== "other" || word === "."))
    return ofRoute.filter(({ pkg }) => isWithin(folder, pkg.root));
  const isOwn = kinship === "own" || (kinship === "maybe" && route === "plugin" && !repository.isDeclared);
  return named.length > 0 || !isOwn ? named : ofRoute.filter(({ pkg }) => pkg.root === folder);
}
