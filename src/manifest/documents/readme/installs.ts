import { childOf, joinPath, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { sideFolderAbove } from "../../tree/side-folders.js";

const INSTALLER =
  /\b(?:(?:pip3?|pipx|tool|go|cargo|npm|pnpm|bun|yarn|uv|skills?|plugins?|extensions?) (?:global )?(?:install|add|i)|uvx --from) ([^`;&|]{1,1000})/g;
const COPY = /(?:^|[\s`])(?:cp|ln|mv|rsync|install|Copy-Item) ([^`;&|#]{1,1000})/g;
const RUNS_INSTALLER =
  /\b(?:python[\d.]*|node|bun|tsx|ruby|uv run) ((?:\S{0,200}\/)?(?:install|bootstrap|setup(?!\.py))[\w-]*\.\w+)/g;
/** The home folder, the system's folders, and the settings folders of agents and editors. */
const USERS_OWN = /^(?:~|\$\{?\w|%\w|\/(?:usr|etc|opt)\/)|(?:^|\/)\.[a-z]+\//;
const MAX_SEGMENTS = 20;

/** Running an example is no install. A line that installs one, or copies it into the user's own folders, is. */
export function followInstalls(line: string, bases: readonly string[], place: Omit<Why, "rule">, ledger: Ledger): void {
  const why = { ...place, rule: "tells people to install it" };
  const [cwd = ROOT] = bases;
  const take = (word: string): string[] => {
    const paths = pathsNamed(word, bases, ledger).filter((path) => sideFolderAbove(ledger.folders, childOf(path, "_")));
    for (const path of paths) ledger.follow(path, why, { use: "compile" });
    return paths;
  };

  for (const [command, operands = ""] of line.matchAll(INSTALLER)) {
    const words = wordsOf(operands);
    const [tool = ""] = command.split(" ");
    if (words.some((word) => /^(?:-e|--editable|-D|--(?:save-)?dev)$/.test(word))) continue;
    for (const path of words.flatMap(take))
      if (tool.startsWith("pip")) ledger.spawn(["pip", "install", "."], path, why);
    if (words.some((word) => /^(?:--example|-r$)/.test(word))) ledger.spawn([tool, "install", ...words], cwd, why);
  }
  for (const [, operands = ""] of line.matchAll(COPY)) {
    const words = wordsOf(operands);
    if (USERS_OWN.test(words.pop() ?? "")) for (const word of words) take(word);
  }
  for (const [, script = ""] of line.matchAll(RUNS_INSTALLER)) {
    for (const path of pathsNamed(script, bases, ledger)) ledger.follow(path, why, { cwd });
  }
}

function wordsOf(operands: string): string[] {
  return operands.replace(/ #.*/, "").replace(/["']/g, "").trim().split(/\s+/);
}

/** A path may be spelt from outside the clone, or be the end of a URL or of a Go import path. */
function pathsNamed(word: string, bases: readonly string[], { tree }: Ledger): string[] {
  if (word.startsWith("-") || !/[./]/.test(word)) return [];
  const segments = word
    .replace(/^.*subdirectory=/, "")
    .replace(/\[[^/]*$|(?<=\w)@[^/]*$/, "")
    .split(/[/\\]/)
    .slice(-MAX_SEGMENTS);
  const pattern = segments.findIndex((segment) => /[*<]|\.\.\./.test(segment));
  const fixed = pattern < 0 ? segments : segments.slice(0, pattern);
  for (let skipped = 0; skipped < fixed.length; skipped++) {
    const found = bases
      .flatMap((base) => joinPath(base, fixed.slice(skipped).join("/")) ?? [])
      .filter((path) => tree.kind(path));
    if (found.length > 0) return found;
  }
  return [];
}
