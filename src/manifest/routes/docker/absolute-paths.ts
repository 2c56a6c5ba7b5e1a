import { isWithin, ROOT } from "../../../artifact/paths.js";
import type { Books } from "../../effects/ledger.js";
import { languageOf } from "../../tree/language.js";
import type { Ledger, Why } from "../route.js";
import { locate } from "./image.js";
import type { Scene } from "./stage.js";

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
export function doubtPlacesInScripts(books: Books, scene: Scene, languages: "shell" | "all"): void {
  const { tree } = books;
  const isScript = (path: string): boolean => {
    const language = TASK_FILE.test(path) ? "shell" : languageOf(tree, path);
    return language === "shell" || (languages === "all" && language !== undefined && !COMPILED.includes(language));
  };
  forMarked(books, isScript, (text, why, ledger) => doubtPlacesIn(text.replace(COMMENT, ""), scene, why, ledger));
}

/** For scripts that may only be packed, and that name their own folder to run there later. */
export function doubtPlacesInPackage(books: Books): void {
  forMarked(
    books,
    (path) => BUILD_SCRIPT.test(path),
    (text, why, ledger) => {
      for (const place of placesIn(text))
        if (place.includes("/") && !isWithin(place, why.file)) ledger.unknown(place, why);
    },
  );
}

export function doubtPlacesIn(text: string, { variables, workdir = ROOT }: Scene, why: Why, ledger: Ledger): void {
  if (ENTERS_ROOT.test(text)) ledger.unknown(ROOT, why);
  for (const place of placesIn(text.replace(HOME, "/root"))) ledger.unknown(place, why);
  for (const name of new Set(text.match(/\w+/g))) {
    const value = variables.get(name)?.text ?? "";
    for (const path of value.split(/[\s:=]+/)) if (path !== "") ledger.unknown(locate(workdir, path), why);
  }
}

function placesIn(text: string): string[] {
  return [...text.matchAll(ABSOLUTE_PATH)].map(([path]) => locate(ROOT, path)).filter((place) => place !== ROOT);
}

function forMarked(
  books: Books,
  isWanted: (path: string) => boolean,
  visit: (text: string, why: Why & { file: string }, ledger: Ledger) => void,
): void {
  const { tree, marks } = books;
  const files = tree.paths.filter((path, index) => marks.isMarked(index) && isWanted(path));
  books.record({ route: "docker" }, ROOT, (ledger) => {
    for (const file of files)
      visit(tree.text(file) ?? "", { rule: "names it by its place in the image", file }, ledger);
  });
}
