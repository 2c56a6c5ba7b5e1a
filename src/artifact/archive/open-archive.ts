import { messageOf, TwokeyError } from "../../domain/errors.js";
import type { Limits } from "../../domain/limits.js";
import type { FileTree, Packaging } from "../file-tree.js";
import { EntryList } from "../memory-tree.js";
import { guardSize, type Unpacked } from "./size-guard.js";
import { isGzip, isTar, readTar } from "./tar.js";
import { isZip, readZip } from "./zip.js";

/** Reads the archive in memory; nothing is written to disk. */
export async function openArchive(bytes: Buffer, name: string, limits: Limits, unpacked: Unpacked): Promise<FileTree> {
  const zipped = isZip(bytes) && !isTar(bytes);
  if (!zipped && !isGzip(bytes) && !isTar(bytes)) {
    throw new TwokeyError("invalid_artifact", `${name}: is not a zip, tar or gzipped tar archive`);
  }
  const list = new EntryList(name, limits);
  try {
    await (zipped ? readZip : readTar)(bytes, list, guardSize(name, bytes.length, limits, unpacked));
  } catch (cause) {
    if (cause instanceof TwokeyError) throw cause;
    throw new TwokeyError("invalid_artifact", `${name}: is a damaged archive: ${messageOf(cause)}`, { cause });
  }
  const top = topFolderOf(list);
  if (!zipped) return list.toTree(top, tarPackaging(list, top, name));
  const packaging = zipPackaging(list, name);
  return list.toTree(packaging ? undefined : top, packaging);
}

/** The one folder that holds everything, as in a package or a GitHub source archive. */
function topFolderOf(list: EntryList): string | undefined {
  let top: string | undefined;
  for (const path of list.entries.keys()) {
    top ??= path.split("/", 1)[0];
    if (!path.startsWith(`${top}/`)) return undefined;
  }
  return top;
}

function tarPackaging(list: EntryList, top: string | undefined, name: string): Packaging | undefined {
  const holds = (file: string): boolean => list.entries.has(`${top}/${file}`);
  if (top === undefined) {
    const paths = [...list.entries.keys()];
    const stray = paths.find((path) => !path.startsWith("package/"));
    if (stray && list.entries.has("package/package.json") && paths.every((path) => path.includes("/"))) {
      list.refuse(stray, "lies beside package/, and npm would unpack both folders into one");
    }
    return undefined;
  }
  if (/\.crate$/i.test(name) || holds("Cargo.toml.orig")) return "crate";
  // npm accepts any top folder. Its packers write no entries for folders, while tar and git do.
  return holds("package.json") && (top === "package" || !list.hasFolderEntries) ? "npm" : undefined;
}

function zipPackaging(list: EntryList, name: string): Packaging | undefined {
  const isWheelRecord = (path: string): boolean => /^[^/]+\.dist-info\/WHEEL$/.test(path);
  if (/\.whl$/i.test(name) || [...list.entries.keys()].some(isWheelRecord)) return "wheel";
  const manifest = list.entries.get("manifest.json");
  const isBundle =
    manifest?.kind === "file" && manifest.bytes.includes('"server"') && manifest.bytes.includes('_version"');
  return /\.(mcpb|dxt)$/i.test(name) || isBundle ? "mcpb" : undefined;
}
