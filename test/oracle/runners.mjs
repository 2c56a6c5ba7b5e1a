// The ways in which one process starts the next.
import { posix } from "node:path";
import { relative } from "./draft.mjs";
import { javascript } from "./languages/javascript.mjs";
import { makefile } from "./languages/make.mjs";
import { python } from "./languages/python.mjs";
import { shell } from "./languages/shell.mjs";
import { movedTo, pathTo } from "./paths.mjs";

const SCRIPT_FOLDERS = ["scripts", "scripts", "tools", "test/support", "examples/kit", "docs/gen"];
const WRAPPERS = [["env"], ["nice"], ["nice", "-n", "5"], ["timeout", "60"], ["nohup"], ["env", "-u", "UNSET", "A=1"]];

export const newScriptPath = (at, extension) => `${at.random.pick(SCRIPT_FOLDERS)}/${at.draft.name("s")}${extension}`;

/** The place where a new process begins. Only the environment and what is handed over reach it. */
function processAt(at, language, script, handed) {
  const inside = { ...at, language, script, literalOnly: false, givens: at.givens.filter(({ variable }) => variable) };
  if (handed?.variable) inside.givens.push(handed);
  if (handed?.argument) inside.givens.push({ value: language.argument(inside), folders: handed.folders });
  return inside;
}

/** Writes a program that will run at `path`, and is kept at `source`. */
export function writeProgram(at, language, path, steps, handed, source = path) {
  const script = { head: [], folder: posix.dirname(path), isModule: path.endsWith(".mjs") };
  const inside = processAt({ ...at, inline: false, oneLine: false }, language, script, handed);
  const statements = [language.say(at.draft.mark(source)), ...at.writeSteps(inside, steps)];
  at.draft.files[source] = language.program(inside, statements);
}

/** Code that has no file, as in `sh -c` or a package script. */
export function inlineCode(at, language, steps, handed) {
  const inside = processAt({ ...at, inline: true }, language, { head: [] }, handed);
  return language.program(inside, at.writeSteps(inside, steps));
}

const wordFor = (at, path) => (at.literalOnly ? relative(at.cwds, path) : { value: pathTo(at, path) });
const anyLanguage = (at) => at.random.pick([shell, shell, javascript, javascript, python]);
const ending = (words) => (argument) => (argument ? [...words, argument] : words);

function file(at, steps, handed) {
  const language = anyLanguage(at);
  const path = newScriptPath(at, at.random.pick(language.extensions));
  writeProgram(at, language, path, steps, handed);
  const interpreter = at.random.pick(language.interpreters);
  if (!at.random.chance(0.2)) return { words: ending([...interpreter, wordFor(at, path)]) };
  if (at.random.chance(0.5)) {
    const search = ["find", relative(at.cwds, posix.dirname(path)), "-name", posix.basename(path)];
    return { words: (argument) => [...ending([...search, "-exec", ...interpreter, "{}"])(argument), ";"] };
  }
  at.draft.files[path] = `#!/usr/bin/env ${interpreter[0]}\n${at.draft.files[path]}`;
  return { words: ending([relative(at.cwds, path).replace(/^(?!\.\.\/)/, "./")]) };
}

function copied(at, steps, handed) {
  if (at.literalOnly || !at.before) return file(at, steps, handed);
  const language = anyLanguage(at);
  const source = newScriptPath(at, at.random.pick(language.extensions));
  const folder = at.random.pick(["tmp", ".cache/run", "scripts"]);
  const path = `${folder}/${at.draft.name("copy")}${posix.extname(source)}`;
  writeProgram(at, language, path, steps, handed, source);
  const [from, to, parent] = [source, path, folder].map((each) => at.language.text(relative(at.cwds, each)));
  at.before.push(at.language.makeFolder(parent), at.random.pick(at.language.copy(at, from, to)));
  return { words: ending([...language.interpreters[0], wordFor(at, path)]) };
}

function inline(at, steps, handed) {
  // Python needs line breaks, which a make recipe cannot hold.
  const language = at.random.pick(at.oneLine ? [shell, javascript] : [shell, shell, javascript, python]);
  return { words: ending(language.evaluating(inlineCode(at, language, steps, handed))) };
}

function pythonModule(at, steps, handed) {
  const path = newScriptPath(at, ".py");
  writeProgram(at, python, path, steps, handed);
  const name = path.slice(0, -3);
  // Python has a package named test of its own.
  if (at.cwds[0] === "." && !path.startsWith("test/")) {
    return { words: ending(["python3", "-m", name.replaceAll("/", ".")]) };
  }
  const env = { PYTHONPATH: relative(at.cwds, posix.dirname(path)) };
  return { words: ending(["python3", "-m", posix.basename(name)]), env };
}

function make(at, steps, handed) {
  const entering = at.random.chance(0.5);
  const folder = `${at.random.pick(["tools", "docs"])}/${at.draft.name("m")}`;
  const path = entering ? `${folder}/Makefile` : newScriptPath(at, ".mk");
  const from = { ...(entering ? movedTo(at, [folder]) : at), inline: true, oneLine: true };
  // A variable on make's command line is also in the environment of its recipes.
  const variable = at.draft.name("ARG");
  const exported = handed?.argument ? { variable, folders: handed.folders } : handed;
  const goal = makefile(processAt(from, shell, { head: [] }, exported), path, steps);
  const where = entering ? ["-C", wordFor(at, folder)] : ["-f", wordFor(at, path)];
  const words = (argument) => ending(["make", "-s", ...where, ...goal])(argument && `${variable}=${argument}`);
  return { words, cwds: from.cwds };
}

function npmRun(at, steps, handed) {
  if (handed?.argument) return file(at, steps, handed);
  const { draft, random } = at;
  const folder = draft.packages["."] && !random.chance(0.3) ? "." : `tools/${draft.name("package")}`;
  const name = draft.name("task");
  draft.packages[folder] ??= {};
  const hook = random.pick(["", "", "pre", "post"]);
  draft.packages[folder][name] = "echo done";
  draft.packages[folder][hook + name] = inlineCode(movedTo(at, [folder]), shell, steps, handed);
  const isNearest = folder === "." && !at.cwds[0].startsWith("tools/package");
  const prefix = isNearest ? [] : ["--prefix", relative(at.cwds, folder)];
  return { words: () => ["npm", ...prefix, random.pick(["run", "run-script"]), name], cwds: [folder] };
}

const RUNNERS = [file, file, file, file, copied, inline, pythonModule, make, make, npmRun, npmRun];

/** Writes the steps as another process. Gives its command for an argument, and the folders that it runs in. */
export function commandFor(at, steps, handed) {
  const { words, env = {}, cwds = at.cwds } = at.random.pick(RUNNERS)(at, steps, handed);
  const wrapper = at.random.chance(0.15) ? at.random.pick(WRAPPERS) : [];
  return { words: (argument) => [...wrapper, ...words(argument)], env, cwds };
}
