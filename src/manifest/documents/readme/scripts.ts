import { isWithin, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { isCheck } from "../../tools/checks.js";
import { languageOf } from "../../tree/language.js";
import { maintainerSections } from "../../tree/readme-sections.js";
import { realKind } from "../../tree/real-kind.js";
import type { Tree } from "../../tree/tree.js";
import { type Mention, mentionsIn } from "./commands.js";
import { followInstalls } from "./installs.js";

const OTHER_SHELLS = /\.(?:ps1|bat|cmd|fish)$/i;
/** These only fetch and start Maven or Gradle, whose routes say what they read. */
const BUILD_WRAPPER = /(?:^|\/)(?:mvnw|gradlew)(?:\.cmd|\.bat)?$/;
const MAX_CARRIED = 500;
const MAX_SEGMENTS = 20;

/** Follows the shell scripts that a README tells people to run, and what else it tells them to install. */
export function followReadmeScripts(readme: string, text: string, ledger: Ledger): void {
  const home = parentOf(readme);
  const seen = new Set<string>();
  const isForMaintainers = maintainerSections();
  const installs = ledger.atRuntime().doubtful();
  let cwd = home;
  let carried = "";
  for (const [index, written] of text.split(/\r?\n/).entries()) {
    const line = carried + written;
    carried = written.endsWith(" \\") ? line.slice(-MAX_CARRIED, -1) : "";
    // A maintainer's script, or a test, installs nothing, so the tools that it starts cast no doubt on the whole package.
    const isAside = isForMaintainers(written);
    for (const mention of mentionsIn(line)) {
      const bases = [...new Set([cwd, home, ROOT])];
      const key = `${!isAside}${cwd}\0${mention.role}\0${mention.word}`;
      if (mention.role === "folder") cwd = folderNamed(mention.word, bases, ledger.tree) ?? home;
      else if (!seen.has(key)) {
        seen.add(key);
        followScript(
          mention,
          bases,
          { rule: "tells people to run it", file: readme, line: index + 1 },
          isAside || isCheck(nameOf(mention.word)) ? ledger.atRuntime() : ledger,
          !isAside ? ROOT : home,
        );
      }
    }
    if (!isAside && carried === "")
      followInstalls(line, [...new Set([cwd, home, ROOT])], { file: readme, line: index + 1 }, installs);
  }
}

/** `cd project/scripts` follows a clone, so leading folders may be the clone's own. */
function folderNamed(word: string, bases: readonly string[], tree: Tree): string | undefined {
  const segments = word.split("/").slice(-MAX_SEGMENTS);
  return segments
    .flatMap((_, skipped) => bases.flatMap((base) => joinPath(base, segments.slice(skipped).join("/")) ?? []))
    .find((path) => realKind(tree, path) === "folder");
}

/** A script that is not where the README says is looked for below `scope`. */
function followScript(
  { word, role }: Mention,
  bases: readonly string[],
  why: Why,
  ledger: Ledger,
  scope: string,
): void {
  const { tree } = ledger;
  const isScript = (path: string): boolean =>
    realKind(tree, path) === "file" &&
    (OTHER_SHELLS.test(path) || (languageOf(tree, path) ?? (role === "operand" && "shell")) === "shell");
  const follow = (path: string, cwd: string, by: Ledger): void =>
    BUILD_WRAPPER.test(path)
      ? by.installed(path, why)
      : by.follow(path, why, OTHER_SHELLS.test(path) ? { cwd } : { cwd, language: "shell" });

  let found = false;
  for (const base of bases) {
    const path = joinPath(base, word);
    if (path === undefined) continue;
    if (isScript(path)) {
      follow(path, base, ledger);
      found = true;
    } else if (/\.sh$/i.test(path) && !tree.kind(path)) {
      // A pattern may be any script of its folder, and a name may be spelt in another letter case.
      const candidates = /[*$]/.test(nameOf(path)) ? tree.children(parentOf(path)).filter(isScript) : [path];
      for (const candidate of candidates) follow(candidate, base, ledger.doubtful());
    }
  }
  if (found || /\/raw[./]/.test(word)) return;
  // The path leads through the clone's folder or a web site, or starts from a folder that the reader must guess.
  const namesakes = /[./]/.test(word) ? tree.named(nameOf(word)).filter(isScript) : [];
  const inClone = namesakes.filter((path) => word.endsWith(`/${path}`));
  for (const path of inClone) follow(path, ROOT, ledger);
  for (const path of inClone.length === 0 ? namesakes : [])
    if (isWithin(scope, path)) follow(path, parentOf(path), ledger.doubtful());
}
