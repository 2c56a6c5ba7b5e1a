import { nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { locate } from "../../effects/locate.js";
import { AWAY, inTree, isVague, resolveValue } from "../../effects/text.js";
import type { Call } from "../../languages/shell/call.js";
import { parseArguments } from "../../tools/arguments.js";

/** One use of a packer. */
export interface Packing {
  readonly route: string;
  /** The folders that it packs. None when it only uploads what was packed, or may pack any package. */
  readonly folders: readonly string[];
  /** The members that it asks for, by name or folder. */
  readonly members: readonly string[];
  readonly publishes: boolean;
  /** The names that it gives an image. */
  readonly tags: readonly string[];
}

type Takes = "folder" | "members" | "packed" | "files";

/** Matched against a command without its flags. What follows the match may be the folder. */
const PACKERS: readonly (readonly [route: string, takes: Takes, command: RegExp])[] = [
  ["npm", "members", /^(?:(?:changeset|lerna) publish|nx release|yarn workspaces? .*\b(?:publish|pack))(?: |$)/],
  ["npm", "folder", /^(?:(?:p?npm|yarn|bun)(?: npm| pm| stage)? (?:publish|pack)|np|clean-publish)(?: |$)/],
  ["python", "packed", /^(?:(?:python|uvx|pipx run) )?(?:twine upload|(?:uv|hatch|maturin) (?:publish|upload))(?: |$)/],
  ["python", "folder", /^(?:(?:python|uvx|pipx run) (?:pyproject-)?build|pyproject-build|cibuildwheel)(?: |$)/],
  ["python", "folder", /^(?:(?:uv|poetry|pdm|hatch|flit|maturin) (?:build|publish)|python setup\.py .*dist.*)(?: |$)/],
  ["cargo", "members", /^(?:cargo (?:release|(?:workspaces|ws) publish)|release-plz release)(?: |$)/],
  ["cargo", "folder", /^cargo (?:publish|package)(?: |$)/],
  ["maven", "members", /^mvnw? (?:.* )?(?:package|verify|install|deploy|release:perform)(?: |$)/],
  ["gradle", "members", /^gradlew? (?:.*[ :])?(?:build|assemble|\w*[jJ]ar|publish\w*)(?: |$)/],
  ["nuget", "members", /^(?:dotnet (?:pack|publish|nuget push)|nuget (?:pack|push))(?: |$)/],
  ["release", "files", /^(?:gh release upload \S+ \S|goreleaser(?: release|$)|ko (?:build|publish|resolve)|oras push)/],
  // Notes and whole sites are put online with the same commands.
  [
    "release",
    "files",
    /^(?:gh release create|aws s3 cp|gsutil cp) .*(?:\*|\.(?:t?gz|zip|xz|exe|jar|deb|dmg|sh|ps1)\b)/,
  ],
  ["release", "folder", /^helm package(?: |$)/],
  ["release", "packed", /^helm push(?: |$)/],
  ["mcpb", "folder", /^(?:mcpb|dxt) pack(?: |$)/],
  ["docker", "packed", /^(?:docker|podman|buildah)(?: image| manifest)? push(?: |$)/],
  ["docker", "members", /^(?:docker|podman)(?:(?: buildx)? bake|[ -]compose (?:build|push))(?: |$)/],
  ["docker", "folder", /^(?:docker|podman|buildah)(?: image| buildx)? (?:build|bud)(?: |$)/],
];
const PUBLISHES = /\b(?:publish\w*|upload|push|release|deploy|np)\b/;
const FOLDER = "--prefix -C --dir --cwd --directory --project";
const MEMBER = "--workspace -w --filter -F -p --package";
const EVERY_MEMBER = "-r --recursive --workspaces -ws --ws --workspace --all-packages --all";
const VALUED = `${FOLDER} ${MEMBER} --manifest-path -f --file -t --tag --target --access --registry --otp --token -o --outdir
  --out-dir --out --output --pack-destination --python --from --with --build-arg --platform --label --secret --cache-from --cache-to`;

/** Signs that a text holds a packer, or may lead to one. Cheap enough to run on every script. */
export const NAMES_PACKER =
  /\b(?:publish|twine|mcpb|dxt|pack|cibuildwheel|semantic-release|release-it)\b|(?:uv|-m|poetry|hatch|pdm|flit|maturin) build|bdist|build-push|--push|(?:docker|podman|compose|nuget|oras|helm) push|bake-action|chart-releaser|gh release|goreleaser|\bko (?:build|resolve)|(?:s3|gsutil) cp|\b(?:mvn|gradle)w? .{0,200}(?:deploy|publish)/i;
export const MAY_PACK = new RegExp(`${NAMES_PACKER.source}|release|deploy`, "i");

/** What a command packs or publishes, if it does. */
export function packingOf([program = "", ...args]: readonly string[], call: Call): Packing | undefined {
  const name = nameOf(program).replace(/^python[\d.]+$/, "python");
  // To `python -m build`, `-w` asks for a wheel.
  const { operands, values, has } = parseArguments(args, name === "python" ? "-o --outdir -C" : VALUED);
  const line = [name, ...operands].join(" ");
  const [route, takes, command] = PACKERS.find(([, , pattern]) => pattern.test(line)) ?? [];
  if (route === undefined || command === undefined) return undefined;

  if (takes === "files") return { route, folders: [ROOT], members: [], publishes: !has("--snapshot"), tags: [] };
  const [operand = ""] = line.replace(command, "").split(" ");
  const members = name === "python" || route === "docker" ? [] : values(MEMBER);
  const start = (name === "python" ? undefined : values(FOLDER).at(-1)) ?? values("--manifest-path").map(parentOf)[0];
  const isOneFolder = takes === "folder" && members.length === 0 && !has(EVERY_MEMBER) && !operand.endsWith(".tgz");
  const folders = isOneFolder ? foldersAt(/^\//.test(operand) ? operand : `${start ?? "."}/${operand}`, call) : [];
  const packing = { route, members, publishes: !has("--dry-run") && (PUBLISHES.test(line) || has("--push")) };
  if (route !== "docker") return { ...packing, folders, tags: [] };
  // The docker route counts a build with another file or stage for the image at the root.
  const files = values("-f --file").map((file) => inTree(resolveValue(call.cwd, file)) ?? AWAY);
  const isPlain =
    !has("--target") && files.every((file) => nameOf(file) === "Dockerfile" && parentOf(file) === folders[0]);
  const places = isPlain ? folders : [...new Set([ROOT, ...folders, ...files.map(parentOf)])];
  return { ...packing, folders: places, tags: values("-t --tag") };
}

function foldersAt(value: string, { cwd, ledger: { tree } }: Call): string[] {
  if (isVague(value)) return [];
  const { paths } = locate(tree, value, cwd, cwd);
  return paths.length > 0 ? [...paths] : [inTree(resolveValue(cwd, value)) ?? AWAY];
}

/** The routes for which a program's source starts a packer, as in `execSync("npm publish")`. */
export function routesInCode(text: string): string[] {
  const code = text.replace(/^[ \t]*(?:#|\/\/|\/?\*).*/gm, "");
  return [
    ["npm", /\b(?:p?npm|yarn|bun|changeset|lerna)(?: -\S{1,40}| stage){0,4}["', []{1,9}publish\b/] as const,
    ["python", /\btwine["', ]{1,9}upload|\b(?:uv|poetry|hatch|-m)["', ]{1,9}(?:build|publish)\b/] as const,
    ["cargo", /\bcargo["', []{1,9}publish\b/] as const,
    ["mcpb", /\b(?:mcpb|dxt)["', []{1,9}pack\b/] as const,
  ].flatMap(([route, pattern]) => (pattern.test(code) ? route : []));
}
