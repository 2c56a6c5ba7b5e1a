import { ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { readmesIn } from "../../tree/readmes.js";
import { repositoryOf } from "../../tree/repository.js";
import { whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { isBuilding, nearestBuilder } from "../dependencies.js";
import type { Found, Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { effectOf } from "./commands.js";
import { cloneName, guidesOf, type Instruction, instructionsIn } from "./instructions.js";

const AGENTS_OWN =
  /(?:^|\/)\.(?:claude|codex|cursor|gemini|agents?|copilot|openclaw|hermes|opencode|windsurf|kiro|cline|roo)(?:\/|$)|(?:^|\/)\.[\w-]+\/(?:[\w.-]+\/){0,3}(?:skills?|plugins?|extensions|agents)(?:\/|$)/;
const FETCHES_FILE = /raw\.githubusercontent\.com|\/raw\//;
/** A page that only tells how to generate code anew starts nothing, and is for maintainers. */
const REGENERATES = /^\w+ (?:run )?(?:generate|codegen)\b\S*$/;
const NOT_RUN: Step = { rule: "nothing that people are told to run from a clone refers to it" };

/** What the READMEs and their install guides tell people to do with a checkout. */
export const cloneRoute: Route = {
  name: "clone",
  discover(tree, folders, earlier) {
    const homes = earlier.flatMap(({ route, pkg }) =>
      isBuilding(route) && !whyAside(folders, pkg.root, true) ? pkg.root : [],
    );
    return [...new Set([ROOT, ...homes])].flatMap((home) => {
      const readmes = readmesIn(tree, home).filter((file) => tree.read(file, 0));
      const guides = readmes.flatMap((readme) => guidesOf(tree, readme));
      return [...new Set([...readmes, ...guides])].flatMap((page) =>
        clonesIn(tree, page, home, !readmes.includes(page), earlier),
      );
    });
  },
};

function clonesIn(tree: Tree, page: string, home: string, isGuide: boolean, earlier: readonly Found[]): Package[] {
  const instructions = instructionsIn(tree, page, home);
  const whole = instructions.find((each) => putsTreeInAgent(tree, each, instructions));
  if (whole)
    return [wholeFolder(ROOT, { rule: "puts the whole tree in an agent's own folder", file: page, line: whole.line })];

  const steps = instructions.flatMap((each) => {
    const effect = effectOf(tree, each);
    return effect ? [{ ...each, effect }] : [];
  });
  // A guide's addresses are followed once it is installed, as a README's are.
  const fetches =
    isGuide &&
    instructions.some(
      ({ words }) => /^(?:curl|wget|irm|iwr|\w*sh)$/.test(words[0] ?? "") && FETCHES_FILE.test(words.join(" ")),
    );
  if (steps.every(({ words }) => REGENERATES.test(words.join(" "))) && !fetches) return [];
  return [
    {
      root: ROOT,
      unpublishable: false,
      // A page need not name all that its readers run.
      addsOnly: true,
      dependencies: [...new Set(steps.flatMap(({ cwd }) => nearestBuilder(earlier, cwd) ?? []))],
      install(ledger) {
        ledger.installed(page, { rule: "people follow its install steps", file: page });
        for (const { effect } of steps) effect(ledger.launched());
      },
      leavesOut: () => NOT_RUN,
    },
  ];
}

/** By cloning it there, or by copying or linking a clone. */
function putsTreeInAgent(tree: Tree, { words, entered, cwd }: Instruction, all: readonly Instruction[]): boolean {
  const isClone = (each: readonly string[]): boolean =>
    /^(?:git clone|git submodule add|gh repo clone) /.test(each.join(" "));
  const operands = words.slice(1).filter((word) => !word.startsWith("-"));
  const destination = operands.at(-1) ?? "";
  if (isClone(words)) {
    if (!AGENTS_OWN.test(destination) && !AGENTS_OWN.test(entered)) return false;
    const [name = "", owner = ""] = (operands.find((word) => word.includes("/")) ?? "")
      .split(/[/:]/)
      .filter(Boolean)
      .reverse();
    return /[<$]/.test(name + owner) || repositoryOf(tree).kinshipOf(owner, name) !== "other";
  }
  if (!/^(?:cp|ln|mv|rsync)$/.test(words[0] ?? "") || !AGENTS_OWN.test(destination)) return false;
  const clones = all.flatMap((each) => (isClone(each.words) ? each.words.slice(2).map(cloneName) : []));
  return operands.slice(0, -1).some((word) => {
    const source = word.replace(/\/[.*]?$/, "");
    const isHere = /^(?:\.|\*|\$\{?PWD\}?|\$\(pwd\))$/.test(source) && cwd === ROOT;
    // A folder of the tree can share the clone's name.
    return (
      isHere ||
      (clones.includes(cloneName(source)) && !tree.paths.some((path) => `/${path}`.includes(`/${cloneName(source)}/`)))
    );
  });
}
