import type { Install } from "./manifest.js";

const ROUTE_LABELS: Readonly<Record<string, string>> = {
  npm: "npm package",
  python: "Python package",
  cargo: "Rust crate",
  go: "Go module",
  skill: "skill",
  plugin: "plugin",
  mcpb: "MCP bundle",
  launch: "launch command",
  docker: "container image",
  clone: "checkout",
  release: "release download",
  action: "action or hook",
  maven: "Maven artifact",
  gradle: "Gradle artifact",
  nuget: "NuGet package",
  unmodelled: "package of another kind",
};

/** The plugin route serves several hosts, which their manifests tell apart. */
const PLUGIN_LABELS: readonly (readonly [manifest: string, label: string])[] = [
  ["gemini-extension.json", "Gemini extension"],
  [".claude-plugin/", "Claude Code plugin"],
  [".codex-plugin/", "Codex plugin"],
  [".cursor-plugin/", "Cursor plugin"],
];

type Labelled = Pick<Install, "route" | "root" | "name" | "whole">;

/** What kind of thing it is, in words that can follow "the". */
export function installKind({ route, whole }: Labelled): string {
  const hosted = route === "plugin" ? PLUGIN_LABELS.find(([manifest]) => whole?.file?.includes(manifest)) : undefined;
  return hosted?.[1] ?? ROUTE_LABELS[route] ?? `${route} install`;
}

/** Each install's kind, with its name or folder where another is of the same kind. */
export function installLabels(installs: readonly Labelled[]): string[] {
  const kinds = installs.map(installKind);
  const named = installs.map(({ name, root }, at) => [kinds[at], name ?? `in ${root === "." ? "the root" : root}`]);
  const [sharesKind, sharesName] = [repeated(kinds), repeated(named.map(String))];
  return installs.map(({ name, root }, at) => {
    if (!sharesKind.has(kinds[at] as string)) return kinds[at] as string;
    const label = (named[at] as string[]).join(" ");
    return name !== undefined && sharesName.has(String(named[at])) ? `${label} in ${root}` : label;
  });
}

function repeated(texts: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(texts.filter((text) => seen.size === seen.add(text).size));
}

/** Higher for what users more likely get: what server.json lists, then what else is offered, then what is at the root. */
export function prominence({ offeredBy, root }: Pick<Install, "offeredBy" | "root">): number {
  const isRegistered = offeredBy.some(({ file }) => file?.split("/").at(-1) === "server.json");
  return (isRegistered ? 4 : 0) + (offeredBy.length > 0 ? 2 : 0) + (root === "." ? 1 : 0);
}
