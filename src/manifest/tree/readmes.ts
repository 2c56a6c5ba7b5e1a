import { nameOf, ROOT } from "../../artifact/paths.js";
import { languageByName } from "./language.js";
import type { Tree } from "./tree.js";

const README = /^read[_-]?me(?:$|[._-])/i;

/** README.md, readme.rst and README_zh.md, but not readme_test.go. */
export function isReadme(path: string): boolean {
  return README.test(nameOf(path)) && languageByName(path) === undefined;
}

export function readmesIn(tree: Tree, folder: string): string[] {
  const [start, end] = tree.rangeUnder(folder);
  const prefix = folder === ROOT ? "" : `${folder}/`;
  const readmes: string[] = [];
  for (let index = start; index < end; index++) {
    const path = tree.paths[index] as string;
    const slash = path.indexOf("/", prefix.length);
    if (slash >= 0) index = tree.rangeUnder(path.slice(0, slash))[1] - 1;
    else if (isReadme(path)) readmes.push(path);
  }
  return readmes;
}
