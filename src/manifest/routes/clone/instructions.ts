import { childOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { maintainerSections } from "../../tree/readme-sections.js";
import { realKind } from "../../tree/real-kind.js";
import type { Tree } from "../../tree/tree.js";
import { enter } from "../launch/follow.js";

/** A command that a page tells its readers to run. */
export interface Instruction {
  readonly words: readonly string[];
  /** The folder of the tree that it runs in. */
  readonly cwd: string;
  /** The last folder that was entered, as it was written. */
  readonly entered: string;
  /** Whether it stands in a sentence, where a path alone is only spoken of. */
  readonly isInSentence: boolean;
  readonly file: string;
  readonly line: number;
}

const GUIDE = /install|set-?up|set up|get(?:ting)?.started|quick.?start|self.?host|from.source/i;
const LINK = /\[([^\]\n]{0,200})\](?:\(|: *)<?([^\s)>#]{1,300})|href="([^"#]{1,300})/g;
const LEAD_IN = /^(?:(?:[$>%❯]|sudo|-E|time|env|nohup|\w+=\S*)\s+)+/;
const MAX_LINE_LENGTH = 2000;

/** The install guides that a README links to, and those that lie beside it. */
export function guidesOf(tree: Tree, readme: string): string[] {
  const home = parentOf(readme);
  const linked = [...tree.textIfAny(readme).matchAll(LINK)].flatMap(([, label = "", first, second]) => {
    const target = first ?? second ?? "";
    if (!GUIDE.test(`${label} ${target}`)) return [];
    const own = /^\/|^https:\/\/.*?\/(?:blob|raw|refs\/heads|githubusercontent\.com\/[^/]+\/[^/]+)\/[^/]+\//.exec(
      target,
    );
    return joinPath(own ? ROOT : home, target.slice(own?.[0].length)) ?? [];
  });
  return [...new Set([...linked, ...["INSTALL.md", "llms-install.md"].map((name) => childOf(home, name))])].filter(
    (path) => /\.(?:mdx?|rst|txt|adoc)$/i.test(path) && realKind(tree, path) === "file",
  );
}

/** Each line and each span of code outside the sections for maintainers, since fences cannot be relied on. */
export function instructionsIn(tree: Tree, file: string, home: string): Instruction[] {
  const text = tree.textIfAny(file);
  tree.spend(text.length >> 3);
  const isForMaintainers = maintainerSections();
  const found: Instruction[] = [];
  const clones = new Set<string>();
  let [cwd, entered, carried] = [home, "", ""];
  for (const [index, written] of text.split(/\r?\n/).entries()) {
    const line = (carried + written)
      .slice(0, MAX_LINE_LENGTH)
      .replace(/<code>([^<]*)<\/code>/g, "`$1`")
      .replace(/<\/?(?:pre|code)\b[^<>]*>/g, "");
    carried = written.endsWith(" \\") ? line.slice(-500, -1) : "";
    if (written.startsWith("## ")) [cwd, entered] = [home, ""];
    if (isForMaintainers(written) || carried !== "") continue;
    const spans = line.includes("`") ? line.split("`").filter((_, at) => at % 2 === 1) : [line];
    for (const command of spans.flatMap((span) => span.replace(/(?:^|\s)#.*/, "").split(/&&|;|\|\|?/))) {
      const words = command.trim().replace(LEAD_IN, "").replace(/["']/g, "").replaceAll("\\", "/").split(/\s+/);
      if (words[1] === "clone") for (const word of words.slice(2)) clones.add(cloneName(word));
      if (words[0] === "cd") {
        entered = words[1] ?? "";
        cwd = clones.has(entered) ? ROOT : enter(`/${entered}`, cwd, { tree, root: home });
      } else if (words[0]) found.push({ words, cwd, entered, isInSentence: line.includes("`"), file, line: index + 1 });
    }
  }
  return found;
}

export function cloneName(address: string): string {
  return nameOf(address.replace(/\/$/, "")).replace(/\.git$/, "");
}
