// The ways in which code comes by a path. `at` is the place in the code that is being written: its draft, random
// choices, language, script, the folders that it may run in (`cwds`), and the variables that hold folders (`givens`).
import { posix } from "node:path";
import { relative } from "./draft.mjs";

/** Perhaps passes a value through variables, whose statements go to `at.before`. */
export function disguised(at, value) {
  if (!at.random.chance(0.4)) return value;
  const [statement, held] = at.random.pick(at.language.holders(at.draft.name("v"), value, at));
  at.before.push(statement);
  return disguised(at, held);
}

/** An expression for a path of the tree, from the working folder or from the script's own. */
export function pathTo(at, path) {
  const { language, random, script } = at;
  if (script.folder !== undefined && random.chance(at.launched ? 0.8 : 0.3)) {
    return disguised(at, language.join(at, language.here(at), language.text(relative([script.folder], path))));
  }
  const whole = relative(at.cwds, path);
  if (!random.chance(0.4)) return disguised(at, language.text(whole));
  const [folder, name] = [posix.dirname(whole), posix.basename(whole)].map((part) =>
    disguised(at, language.text(part)),
  );
  return language.join(at, folder, name);
}

/** Chooses where a new file or folder lies. Gives the folders that hold one each, and an expression for it. */
export function placeFor(at, name) {
  const { language, random, givens, cwds } = at;
  if (givens.length > 0 && !random.chance(0.15)) {
    const { value, variable, folders } = random.pick(givens.toReversed());
    const folder = disguised(at, value ?? language.environment(at, variable));
    return { folders, path: language.join(at, folder, language.text(name)) };
  }
  if (cwds[0] !== "." && !random.chance(0.3)) return { folders: cwds, path: disguised(at, language.text(name)) };
  const folder = at.draft.folder(random);
  if (random.chance(0.3)) at.draft.data([folder], "unused.md", "decoy");
  return { folders: [folder], path: pathTo(at, `${folder}/${name}`) };
}

export function newFile(at) {
  const name = at.draft.name("f") + at.random.pick([".txt", ".md", ".tpl", ""]);
  const { folders, path } = placeFor(at, name);
  at.draft.data(folders, name);
  return path;
}

/** A folder with two .txt files. */
export function newFolder(at, role) {
  const name = at.draft.name("set");
  const { folders, path } = placeFor(at, name);
  for (const file of ["a.txt", "b.txt"]) at.draft.data(folders, `${name}/${file}`, role);
  return path;
}

/** Variables hold relative paths, so they are of no use in another folder. */
export function movedTo(at, cwds) {
  if (cwds.join() === at.cwds.join()) return at;
  return { ...at, cwds, givens: [] };
}

/** Folders that exist whatever is deleted, since only files are. */
export function newFolders(at, count) {
  const folders = Array.from({ length: count }, () => at.draft.folder(at.random));
  at.draft.data(folders, "notes.md", "decoy");
  return folders;
}
