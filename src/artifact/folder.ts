import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { messageOf, TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import { FileTree } from "./file-tree.js";

/** Walks the folder once. Links are listed and never followed. */
export function openFolder(root: string, limits: Limits): FileTree {
  const paths: string[] = [];
  const unusual = new Map<string, "symlink" | "special">();

  const walk = (prefix: string, depth: number): void => {
    if (depth > limits.nesting) {
      throw new TwokeyError("limit_exceeded", `${root}: folders are nested more than ${limits.nesting} deep`);
    }
    for (const entry of list(`${root}/${prefix}`)) {
      // Version control's own data is no part of any artifact.
      if (entry.name === ".git") continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) walk(`${path}/`, depth + 1);
      else {
        paths.push(path);
        if (!entry.isFile()) unusual.set(path, entry.isSymbolicLink() ? "symlink" : "special");
      }
    }
    if (paths.length > limits.files) {
      throw new TwokeyError("limit_exceeded", `${root}: the artifact has more than ${limits.files} files`);
    }
  };
  walk("", 0);

  const scan = (path: string, maxBytes: number): Buffer =>
    orUnreadable(`${root}/${path}`, (file) => readStart(file, maxBytes));
  // The checker asks several things of one file in a row.
  let last: { path: string; maxBytes: number; bytes: Buffer } | undefined;
  return new FileTree(paths, unusual, {
    read(path, maxBytes) {
      if (last?.path !== path || last.maxBytes !== maxBytes)
        last = { path, maxBytes, bytes: Buffer.from(scan(path, maxBytes)) };
      return last.bytes;
    },
    scan,
    linkTarget: (path) => orUnreadable(`${root}/${path}`, (link) => readlinkSync(link).replaceAll("\\", "/")),
  });
}

function list(folder: string): Dirent[] {
  return orUnreadable(folder, (path) => readdirSync(path, { withFileTypes: true }));
}

const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/** Most files fit the shared buffer, which saves asking for their size. */
function readStart(file: string, maxBytes: number): Buffer {
  // The flags guard against a file that became a link or a pipe after the walk.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    // A small read of a plain file comes up short only at the file's end.
    const got = readSync(descriptor, scratch, 0, Math.min(maxBytes, scratch.length), 0);
    if (got < scratch.length) return scratch.subarray(0, got);
    return fill(descriptor, Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, maxBytes)));
  } finally {
    closeSync(descriptor);
  }
}

function fill(descriptor: number, bytes: Buffer): Buffer {
  let filled = 0;
  while (filled < bytes.length) {
    const got = readSync(descriptor, bytes, filled, bytes.length - filled, filled);
    if (got === 0) break;
    filled += got;
  }
  return bytes.subarray(0, filled);
}

function orUnreadable<T>(path: string, read: (path: string) => T): T {
  try {
    return read(path);
  } catch (cause) {
    throw new TwokeyError("invalid_artifact", `${path}: cannot be read (${messageOf(cause)})`, { cause });
  }
}
