import { isWithin, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { knownStart } from "../../effects/text.js";
import { languageOf } from "../../tree/language.js";
import type { Walk } from "../../walk/walk.js";
import { inStage } from "./image.js";
import type { StageState } from "./stage.js";

// To a route and to the shell finder, an absolute path lies outside the tree. In a stage it need not.

const BUILD_SCRIPT = /(?:^|\/)(?:package\.json|setup\.py|build\.rs)$|\.sh$|\.config\.\w+$/;
const TASK_FILE = /(?:^|\/)(?:package\.json|(?:gnu)?makefile|\.?justfile)$|\.(?:mk|just)$/i;
const COMPILED = ["go", "rust", "c"];
const ABSOLUTE_PATH = /(?<![\w./})*~$\]-])(?<!:(?=\/\/))\/[\w.@-][\w.@/-]{0,500}/g;
const ENTERS_ROOT = /(?:\bcd|\bpushd|-C) ["']?\/(?![\w.$])/;
const COMMENT = /^[ \t]*(?:#|\/\/).*/gm;
const HOME = /\$[({]?HOME\b|(?<![\w/])~(?=\/)/g;

/**
 * For scripts that a command has run. They may enter any folder that they name, or that a variable holds.
 * A known build compiles far more code than it runs, so there only shell counts.
 */
export function doubtPlacesInScripts(walk: Walk, state: StageState, languages: "shell" | "all"): void {
  const { tree } = walk;
  const isScript = (path: string): boolean => {
    const language = TASK_FILE.test(path) ? "shell" : languageOf(tree, path);
    return language === "shell" || (languages === "all" && language !== undefined && !COMPILED.includes(language));
  };
  forMarked(walk, "scripts that ran", isScript, (text, why, ledger) =>
    doubtPlacesIn(text.replace(COMMENT, ""), state, why, ledger),
  );
}

/** For scripts that may only be packed, and that name their own folder to run there later. */
export function doubtPlacesInPackage(walk: Walk): void {
  forMarked(
    walk,
    "packed scripts",
    (path) => BUILD_SCRIPT.test(path),
    (text, why, ledger) => {
      for (const place of placesIn(text))
        if (place.includes("/") && !isWithin(place, why.file)) ledger.unknown(place, why);
    },
  );
}

export function doubtPlacesIn(text: string, { variables, workdir = ROOT }: StageState, why: Why, ledger: Ledger): void {
  if (ENTERS_ROOT.test(text)) ledger.unknown(ROOT, why);
  for (const place of placesIn(text.replace(HOME, "/root"))) ledger.unknown(place, why);
  for (const name of new Set(text.match(/\w+/g))) {
    const value = knownStart(variables.get(name) ?? "");
    for (const path of value.split(/[\s:=]+/)) if (path !== "") ledger.unknown(inStage(workdir, path), why);
  }
}

function placesIn(text: string): string[] {
  return [...text.matchAll(ABSOLUTE_PATH)].map(([path]) => inStage(ROOT, path)).filter((place) => place !== ROOT);
}

function forMarked(
  walk: Walk,
  which: string,
  isWanted: (path: string) => boolean,
  visit: (text: string, why: Why & { file: string }, ledger: Ledger) => void,
): void {
  const { tree, marks } = walk;
  const files = tree.paths.filter((path, index) => marks.answerAt(index) !== undefined && isWanted(path));
  walk.run({ route: "docker" }, ROOT, `places named by ${which}`, (ledger) => {
    for (const file of files) visit(tree.textIfAny(file), { rule: "names it by its place in the image", file }, ledger);
  });
}
