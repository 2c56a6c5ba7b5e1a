import { nameOf, parentOf, ROOT } from "../artifact/paths.js";
import { findShellReferences, followCommand, startCall } from "./commands/index.js";
import { CALLER, type ReferenceFinder, type Task, type Why } from "./effects/effect.js";
import type { Ledger } from "./effects/ledger.js";
import { reachAnything, type Site } from "./effects/site.js";
import { AWAY, absolute } from "./effects/text.js";
import { findInUnreadCode } from "./effects/unread-code.js";
import { findCReferences, followIncludes } from "./languages/c/index.js";
import { findGoReferences } from "./languages/go/index.js";
import {
  findJavaScriptReferences,
  followImportsFrom,
  followModuleAt,
  followSettings,
  followWrittenImports,
} from "./languages/javascript/index.js";
import { findPythonReferences } from "./languages/python/index.js";
import { findRustReferences } from "./languages/rust/index.js";
import { runScriptFile } from "./languages/shell/interpret.js";
import { searchForNames } from "./mentions.js";
import { buildCrate } from "./routes/cargo/build.js";
import { followCargoCommand } from "./routes/cargo/command.js";
import { followGoCommand } from "./routes/go/command.js";
import { buildPythonProject } from "./routes/python/index.js";
import { languageByName, languageOf, type Script } from "./tree/language.js";

const FINDERS: Record<Script, ReferenceFinder> = {
  javascript: findJavaScriptReferences,
  shell: findShellReferences,
  python: findPythonReferences,
  rust: findRustReferences,
  go: findGoReferences,
  c: findCReferences,
  other: findInUnreadCode,
};

type Builder = (args: readonly string[], why: Why, ledger: Ledger, cwd: string) => void;

const BUILDERS: Record<Extract<Task, { kind: "build" }>["tool"], Builder> = {
  cargo: followCargoCommand,
  go: followGoCommand,
  crate: ([path = ROOT], why, ledger) => buildCrate(path, why, ledger),
  wheel: ([path = ROOT], why, ledger) => buildPythonProject(path, why, ledger),
};

/** Finds who follows a task. It is the only place where the languages and the routes meet. */
export function follow(task: Task, ledger: Ledger): void {
  const site = { ledger, cwd: task.cwd, why: CALLER };
  if (task.kind === "shared") task.work(ledger, CALLER);
  else if (task.kind === "load") load(task, ledger);
  else if (task.kind === "settings") followSettings(task.path, site);
  else if (task.kind === "search") searchForNames(task.path, task.line, site);
  else if (task.kind === "spawn") followCommand(task.command, site, task.variables);
  else if (task.kind === "build") BUILDERS[task.tool](task.args, CALLER, ledger, task.cwd);
  else if (task.kind === "copy") useCopy(task, site);
  else if (task.language === "c") followIncludes(task.text, { ...site, path: task.path }, ledger);
  else followWrittenImports(task.path, task.text, site);
}

function load(
  { path, named, cwd, language, use = "run", isBrief }: Extract<Task, { kind: "load" }>,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const kind = tree.kind(path);
  for (const file of kind === "folder" ? tree.filesUnder(path) : [])
    ledger.follow(file, CALLER, { cwd, language, use });
  const script = kind === "file" && (language ?? languageByName(named) ?? languageOf(tree, path));
  if (!script) return;
  const file = {
    path,
    named,
    why: CALLER,
    cwd,
    use,
    isBrief,
    // A finder that has the file's references already need not read it.
    get text(): string {
      return tree.textIfAny(path);
    },
  };
  FINDERS[script](file, ledger);
  if (use === "run") ledger.start({ kind: "search", path, cwd }, CALLER);
}

/** A copy does at its new place what the original would do there. */
function useCopy({ source, place, role }: Extract<Task, { kind: "copy" }>, user: Site): void {
  const rule = `is copied to ${place.startsWith(AWAY) ? `${nameOf(place)} outside the tree` : place}`;
  const site = { ...user, why: { rule, file: source, from: user.why } };
  const language = languageByName(place) ?? languageOf(site.ledger.tree, source);
  if (role === "source") followImportsFrom(source, parentOf(place), site);
  // Its paths start from its own folder, so only one that is renamed in place can be read as it is.
  else if (role === "tsconfig" && parentOf(source) === parentOf(place))
    followCommand(["tsc", "--build", "--noEmit", "false", absolute(source)], site);
  else if (role === "script" && place.endsWith(".json")) return;
  else if (role !== "tsconfig" && language === "javascript") followModuleAt(source, place, role, site);
  else if (language === "shell") runScriptFile(place, site.ledger.tree.textIfAny(source), undefined, startCall(site));
  else {
    if (role === "script") site.ledger.follow(source, site.why, { cwd: site.cwd });
    // From its new place, the paths that it derives from its own location lead elsewhere.
    reachAnything({ ...site, isFromOwnLocation: true }, `uses a copy of ${source}`);
  }
}
