import { posix } from "node:path";
import type { Location } from "../domain/report.js";
import { ROOT } from "./paths.js";

const DRIVE = /^[A-Za-z]:(?:\/|$)/;

/**
 * The paths that a reported one may mean. A backslash or a percent sign can be part of a name, and a report does not
 * say whether it is, so each reading counts.
 */
export function spellingsOf({ path, uri }: Pick<Location, "path" | "uri">): string[] {
  if (/^[\w./@+ -]*$/.test(path)) return [path];
  const local = withoutScheme(path);
  const decoded = uri || local !== path ? [decodeOnce(local), local] : [local];
  const spellings = decoded.flatMap((spelling) => [withSlashes(spelling), spelling]);
  // macOS hands out accented names decomposed, and Git stores them composed.
  return [...new Set(spellings.flatMap((one) => [one, one.normalize("NFC"), one.normalize("NFD")]))];
}

/** A scan root or a base, in the form that `below` compares. */
export function asFolder(folder: string): string {
  const [spelling = folder] = spellingsOf({ path: folder });
  const normal = posix.normalize(spelling || ROOT);
  return normal.length > 1 && normal.endsWith("/") ? normal.slice(0, -1) : normal;
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || DRIVE.test(path);
}

/** What follows `folder` in `path`, dot segments and all. Undefined when the path starts elsewhere. */
export function below(folder: string, path: string): string | undefined {
  if (isAbsolute(folder) !== isAbsolute(path)) return undefined;
  if (folder === ROOT) return path;
  // Windows ignores letter case.
  const fold = DRIVE.test(folder) ? (name: string): string => name.toLowerCase() : (name: string): string => name;
  const segments = segmentsOf(path);
  const leading = segmentsOf(folder);
  if (!leading.every((name, index) => fold(name) === fold(segments[index] ?? ""))) return undefined;
  return segments.slice(leading.length).join("/") || ROOT;
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

function withoutScheme(path: string): string {
  return path.replace(/^file:(?:\/\/(?:localhost)?(?=\/|[A-Za-z]:))?/i, "");
}

function withSlashes(path: string): string {
  // Both `\\?\C:\a` and the `/C:/a` of a file URI mean `C:/a`.
  return path.replaceAll("\\", "/").replace(/^(?:\/\/\?)?\/(?=[A-Za-z]:\/)/, "");
}

function decodeOnce(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
