import { parentOf, ROOT } from "../../artifact/paths.js";
import { doubtClimbingPaths } from "../effects/climbing-paths.js";
import { NATIVE_SOURCE } from "../tree/language.js";
import type { Walk } from "./walk.js";

const BUILD_FILES = ["CMakeLists.txt", "meson.build"];

/** CMake and Meson are not modelled. Where a build may have run one, its project can still reach out of its folder. */
export function followNativeBuilds(walk: Walk): void {
  const { tree, marks } = walk;
  // Nothing lies above the root.
  const waiting = new Set(BUILD_FILES.flatMap((name) => tree.named(name)).filter((file) => file.includes("/")));
  const inDoubt = (): string[] => [...waiting].filter((file) => marks.isDoubted(tree.indexOf(file)));

  for (let files = inDoubt(); files.length > 0 && !marks.isFull; files = inDoubt()) {
    for (const file of files) {
      waiting.delete(file);
      walk.run({ route: "tree" }, ROOT, `native build ${file}`, (ledger) => {
        const cwd = parentOf(file);
        doubtClimbingPaths(file, cwd, ledger);
        for (const source of tree.filesUnder(cwd).filter((path) => NATIVE_SOURCE.test(path)))
          ledger.doubtful().follow(source, { rule: "may compile it", file }, { cwd, use: "compile" });
      });
    }
  }
}
