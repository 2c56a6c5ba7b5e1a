import { createHash } from "node:crypto";
import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, nameOf } from "../../../artifact/paths.js";
import { realKind } from "../../tree/real-kind.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";

/** Where a wheel's top-level packages usually lie in the source. */
const WHEEL_BASES = ["", "src/", "lib/", "python/"];
const WHEEL_DATA = /^[^/]+\.(?:data\/[^/]+|dist-info(?:\/licenses)?)\//;

/** The source's files at the place that a file of the archive is packed from. */
export function samePath(source: Tree, roots: readonly string[], archive: FileTree, path: string): string[] {
  const isWheel = archive.packaging === "wheel";
  const relative = isWheel ? path.replace(WHEEL_DATA, "") : path;
  const usual = roots
    .flatMap((root) => (isWheel ? WHEEL_BASES : [""]).map((base) => childOf(root, base + relative)))
    .filter((candidate) => realKind(source, candidate) === "file");
  if (usual.length > 0 || !isWheel || !relative.includes("/")) return usual;
  return source.named(nameOf(relative)).filter((candidate) => candidate.endsWith(`/${relative}`));
}

/** For each file of the archive, the source's files with the same content, line endings aside. */
export function sameContent(source: Tree, archive: FileTree): Map<string, readonly string[]> {
  const byDigest = new Map<string, string[]>();
  const matches = new Map<string, readonly string[]>();
  for (const path of archive.paths) {
    const digest = digestOf(archive, path);
    if (digest !== undefined)
      matches.set(
        path,
        remember(byDigest, digest, () => []),
      );
  }
  for (const path of source.paths) byDigest.get(digestOf(source, path) ?? "")?.push(path);
  return matches;
}

/** Undefined for a blank file, which is like every other. */
function digestOf(tree: FileTree, path: string): string | undefined {
  const text = tree.scan(path)?.toString("latin1");
  if (text === undefined || !/[^ \t\r\n]/.test(text)) return undefined;
  return createHash("sha256").update(text.replaceAll("\r\n", "\n"), "latin1").digest("base64");
}
