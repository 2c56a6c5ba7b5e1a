import { posix } from "node:path";

const SIDE_FOLDERS = ["docs", "test", "examples", "tests"];
export const MARKS = /MARK_\d+_/g;

/** A tree as it is written. Files hold marks, by which their content is known wherever it turns up. */
export class Draft {
  files = {};
  /** The scripts of each package.json, by its folder. */
  packages = {};
  /** For each mark, its file and role: "used", "decoy", or "idle" (only listed, or copied to where nothing ships). */
  marks = {};
  #count = 0;

  name(stem) {
    return `${stem}${++this.#count}`;
  }

  /** Always two deep, so that one relative path leads out of any of them. */
  folder(random) {
    return `${random.pick(SIDE_FOLDERS)}/${this.name("d")}`;
  }

  mark(path, role = "used") {
    const mark = `${this.name("MARK_")}_`;
    this.marks[mark] = { path, role };
    return mark;
  }

  /** Puts a file of this name in each folder. */
  data(folders, name, role) {
    for (const path of folders.map((folder) => posix.join(folder, name))) {
      this.files[path] = `${this.mark(path, role)}\n`;
    }
  }
}

/** A path that leads to `path` from each of these folders, which are equally deep. */
export function relative([first, ...others], path) {
  if (others.length === 0) return posix.relative(`/${first}`, `/${path}`) || ".";
  return posix.join(posix.relative(`/${first}`, "/"), path);
}
