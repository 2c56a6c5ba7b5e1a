import { parentOf, ROOT } from "../../artifact/paths.js";
import type { Finding } from "../../domain/finding.js";
import type { InstallStatus, ManifestFile } from "../../domain/manifest.js";
import { isLeft, placesOf } from "../findings/groups.js";

/** A file or a folder, with the totals of everything below it. */
export interface TreeNode {
  readonly path: string;
  readonly parent: TreeNode | undefined;
  readonly file: ManifestFile | undefined;
  readonly children: TreeNode[];
  readonly files: Record<InstallStatus, number>;
  findings: number;
  left: number;
  /** So that a finding in several of a folder's files counts once. */
  lastCounted?: Finding;
}

/** Every file and folder by its path. The root is always there. */
export function indexTree(
  files: readonly ManifestFile[],
  findings: readonly Finding[],
): (path: string) => TreeNode | undefined {
  const nodes = new Map<string, TreeNode>();
  const add = (path: string, file?: ManifestFile): TreeNode => {
    const parent = path === ROOT ? undefined : folderAt(parentOf(path));
    const node: TreeNode = {
      path,
      parent,
      file,
      children: [],
      files: { installed: 0, outside: 0, unknown: 0 },
      findings: 0,
      left: 0,
    };
    parent?.children.push(node);
    nodes.set(path, node);
    return node;
  };
  // Files come folder by folder.
  let last = add(ROOT);
  const folderAt = (path: string): TreeNode => {
    if (path !== last.path) last = nodes.get(path) ?? add(path);
    return last;
  };
  for (const file of files) {
    for (let node: TreeNode | undefined = add(file.path, file); node; node = node.parent) node.files[file.status]++;
  }
  for (const finding of findings) {
    for (const path of finding.files.length > 0 ? placesOf(finding) : []) {
      for (let node = nodes.get(path); node && node.lastCounted !== finding; node = node.parent) {
        node.lastCounted = finding;
        node.findings++;
        if (isLeft(finding)) node.left++;
      }
    }
  }
  return (path) => nodes.get(path);
}

/** Folders, then the files with findings, so that a shortened list keeps what matters. */
export function entriesOf({ children }: TreeNode): TreeNode[] {
  const rank = ({ file, findings }: TreeNode): number => (!file ? 0 : findings > 0 ? 1 : 2);
  return children.toSorted((a, b) => rank(a) - rank(b));
}
