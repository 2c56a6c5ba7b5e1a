import { PackageURL } from "packageurl-js";
import type { Install } from "./manifest.js";

const TYPES: Readonly<Record<string, string>> = {
  npm: "npm",
  python: "pypi",
  cargo: "cargo",
  go: "golang",
  maven: "maven",
  gradle: "maven",
  nuget: "nuget",
  docker: "oci",
};

/** Without a version. There is none for a route without a registry, or for a name that the registry would refuse. */
export function packageUrlOf({ route, name }: Pick<Install, "route" | "name">): string | undefined {
  const type = TYPES[route];
  return type === undefined || name === undefined ? undefined : packageUrl(type, name);
}

/** `name` is written as the registry of that type writes it. */
export function packageUrl(type: string, name: string): string | undefined {
  try {
    return type === "oci" ? imageUrl(name) : namedUrl(type, name);
  } catch {
    return undefined;
  }
}

function namedUrl(type: string, name: string): string {
  const parts = (type === "pypi" ? name.replace(/[-_.]+/g, "-") : name).split(type === "maven" ? ":" : "/");
  return new PackageURL(type, parts.slice(0, -1).join("/") || undefined, parts.at(-1) as string).toString();
}

function imageUrl(reference: string): string {
  const repository = reference.replace(/@.*|:[^/@]*(?:@.*)?$/, "").toLowerCase();
  const qualifiers = repository.includes("/") ? { repository_url: repository } : undefined;
  return new PackageURL("oci", undefined, repository.split("/").at(-1) as string, undefined, qualifiers).toString();
}

/** Equal for two package URLs of one package, whatever their versions, qualifiers and spelling. Throws on a bad one. */
export function packageKey(url: string): string {
  const bare = url.replace(/[?#].*/s, "").replace(/^(pkg:\/*npm\/)@/i, "$1%40");
  const [type, namespace, name] = PackageURL.parseString(bare.replace(/^pkg:/i, "pkg:"));
  if (!type || !name) throw new Error("it needs a type and a name");
  const kind = type.toLowerCase();
  // An image's registry and tag are no part of its name.
  if (kind === "oci" || kind === "docker") return `oci/${name.replace(/^.*\/|:[^/]*$/g, "").toLowerCase()}`;
  const path = [kind, namespace, name].filter(Boolean).join("/").toLowerCase();
  return kind === "pypi" || kind === "cargo" ? path.replace(/[-_.]+/g, "-") : path;
}
