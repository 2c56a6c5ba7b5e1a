import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";
import type { FileTree } from "./file-tree.js";
import { EntryList, type MemoryEntry } from "./memory-tree.js";

export type InlineFile = string | { readonly base64: string } | { readonly symlink: string };

export interface InlineArtifact {
  readonly files: Readonly<Record<string, InlineFile>>;
}

export function openInline(artifact: InlineArtifact, limits: Limits = DEFAULT_LIMITS): FileTree {
  const list = new EntryList("inline artifact", limits);
  for (const name of Object.keys(artifact.files)) {
    list.add(
      name,
      toEntry(artifact.files[name]) ??
        list.refuse(name, "must be a string, { base64 } with valid base64, or { symlink }"),
    );
  }
  return list.toTree();
}

function toEntry(file: unknown): MemoryEntry | undefined {
  if (typeof file === "string") return { kind: "file", bytes: Buffer.from(file) };
  if (typeof file !== "object" || file === null || Object.keys(file).length !== 1) return undefined;
  if ("symlink" in file && typeof file.symlink === "string") return { kind: "symlink", target: file.symlink };
  // Buffer skips characters that are not base64, which would silently change the file.
  if ("base64" in file && typeof file.base64 === "string" && !/[^\w+/=\s-]/.test(file.base64)) {
    return { kind: "file", bytes: Buffer.from(file.base64, "base64") };
  }
  return undefined;
}
