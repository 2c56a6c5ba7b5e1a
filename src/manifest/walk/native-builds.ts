import { parentOf, ROOT } from "../../artifact/paths.js";
import { doubtClimbingPaths } from "../effects/climbing-paths.js";
import type { Books } from "../effects/ledger.js";
import { NATIVE_SOURCE } from "../languages/c/index.js";

const BUILD_FILES = ["CMakeLists.txt", "meson.build"];

/** CMake and Meson are not modelled. Where a build may have run one, its project can still reach out of its folder. */
export function followNativeBuilds(books: Books): void {
  const { tree, marks } = books;
  const waiting = new Set(BUILD_FILES.flatMap((name) => tree.named(name)));
  const inDoubt = (): string[] => [...waiting].filter((file) => marks.unknown[tree.indexOf(file)]);
  for (let files = inDoubt(); files.length > 0; files = inDoubt()) {
    for (const file of files) waiting.delete(file);
    books.record({ route: "tree" }, ROOT, (ledger) => {
      for (const file of files) {
        const folder = parentOf(file);
        // Nothing lies above the root.
        if (folder === ROOT) continue;
        doubtClimbingPaths(file, folder, ledger);
        const why = { rule: "may compile it", file };
        for (const source of tree.filesUnder(folder).filter((path) => NATIVE_SOURCE.test(path))) {
          ledger.doubtful().follow(source, why, { cwd: folder, use: "compile" });
        }
      }
    });
  }
}
