import { readFile, stat } from "node:fs/promises";
import { messageOf, TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";
import type { Unpacked } from "./archive/size-guard.js";
import type { FileTree } from "./file-tree.js";
import { openFolder } from "./folder.js";
import { type InlineArtifact, openInline } from "./inline.js";

export interface ArchiveArtifact {
  readonly archive: Uint8Array;
  /** The file name, for messages and to tell the kinds of archive apart. */
  readonly name?: string;
}

/** The path of a folder or archive, the whole tree inline, or an archive's bytes. */
export type Artifact = string | InlineArtifact | ArchiveArtifact;

export async function openArtifact(
  artifact: Artifact,
  limits: Limits = DEFAULT_LIMITS,
  unpacked: Unpacked = { bytes: 0 },
): Promise<FileTree> {
  if (typeof artifact === "string") return openPath(artifact, limits, unpacked);
  if (!("archive" in artifact)) return openInline(artifact, limits);
  const { openArchive } = await import("./archive/open-archive.js");
  const { buffer, byteOffset, byteLength } = artifact.archive;
  return openArchive(Buffer.from(buffer, byteOffset, byteLength), artifact.name ?? "archive", limits, unpacked);
}

async function openPath(path: string, limits: Limits, unpacked: Unpacked): Promise<FileTree> {
  const unreadable = (cause: NodeJS.ErrnoException): never => {
    if (cause.code === "ENOENT") throw new TwokeyError("missing_artifact", `${path}: no such folder or archive`);
    throw new TwokeyError("invalid_artifact", `${path}: cannot be read (${messageOf(cause)})`, { cause });
  };
  const stats = await stat(path).catch(unreadable);
  if (stats.isDirectory()) return openFolder(path, limits);
  if (!stats.isFile()) throw new TwokeyError("invalid_artifact", `${path}: is neither a folder nor an archive`);
  if (stats.size > limits.unpackedBytes) {
    throw new TwokeyError("limit_exceeded", `${path}: is larger than ${limits.unpackedBytes} bytes`);
  }
  return openArtifact({ archive: await readFile(path).catch(unreadable), name: path }, limits, unpacked);
}

export interface Trees {
  readonly tree: FileTree;
  readonly published: FileTree[];
}

/** Opens a source with its published archives. */
export async function openTrees(
  artifact: Artifact,
  archives: Artifact | readonly Artifact[] = [],
  limits: Limits = DEFAULT_LIMITS,
  unpacked: Unpacked = { bytes: 0 },
): Promise<Trees> {
  const tree = await openArtifact(artifact, limits, unpacked);
  const published: FileTree[] = [];
  for (const archive of [archives].flat()) published.push(await openArtifact(archive, limits, unpacked));
  return { tree, published };
}
