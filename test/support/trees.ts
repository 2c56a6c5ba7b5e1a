import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "tree-"));

export function writeTree(files: Record<string, string | Uint8Array>, symlinks: Record<string, string> = {}) {
  const root = scratchFolder();
  const place = (path: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  for (const [path, content] of Object.entries(files)) writeFileSync(place(path), content);
  for (const [path, target] of Object.entries(symlinks)) symlinkSync(target, place(path));
  return root;
}
