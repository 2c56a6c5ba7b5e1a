// Writes each kind of step in the language of its place.
import { relative } from "./draft.mjs";
import { disguised, movedTo, newFile, newFolder, newFolders, pathTo } from "./paths.mjs";
import { choicesOf } from "./plan.mjs";
import { commandFor, newScriptPath } from "./runners.mjs";

export function writeSteps(place, steps) {
  return steps.flatMap((step) => {
    const at = { ...place, random: choicesOf(step), before: [], writeSteps };
    const statements = STEPS[step.kind](at, step.steps);
    return at.before.concat(statements);
  });
}

const spell = (at, idiom, ...parts) => at.random.pick(at.language[idiom](at, ...parts));
const literal = (at, path) => at.language.text(relative(at.cwds, path));
const given = (at, folder) => ({ ...at, givens: [...at.givens, folder] });
const unshipped = (at) => `${at.random.pick(["site", ".cache", "tmp"])}/${at.draft.name("o")}`;

function madeFolder(at, folder) {
  at.before.push(at.language.makeFolder(literal(at, folder)));
  return folder;
}

function copyAndPrint(at, target) {
  const copy = spell(at, "copy", newFile(at), pathTo(at, target));
  return [copy, spell(at, "print", literal(at, target))];
}

/** Starts one script `count` times, each in another folder or with another variable or argument. */
function start(at, steps, count) {
  const by = at.random.pick(count > 1 ? ["env", "cwd", "argument"] : ["", "", "env", "cwd", "argument"]);
  const folders = by ? newFolders(at, count) : [undefined];
  const variable = at.draft.name(at.random.pick(["DIR", "SOURCE", "BUILD_TARGET", "OUT_DIR", "NAME"]));
  const from = by === "cwd" ? movedTo(at, folders) : at;
  const handed = { env: { variable, folders }, argument: { argument: true, folders } }[by];
  const { words, env, cwds } = commandFor({ ...from, literalOnly: by === "cwd" }, steps, handed);
  return folders.map((folder) =>
    spell(at, "spawn", {
      words: by === "argument" ? words(relative(cwds, folder)) : words(),
      env: { ...env, ...(by === "env" && { [variable]: relative(cwds, folder) }) },
      cwd: by === "cwd" ? literal(at, folder) : undefined,
    }),
  );
}

const STEPS = {
  read: (at) => spell(at, "print", newFile(at)),
  readFolder: (at) => spell(at, "printFolder", newFolder(at), at.draft.name("p")),
  listNames: (at) => spell(at, "listNames", newFolder(at, "idle")),
  stage: (at) => copyAndPrint(at, `${madeFolder(at, unshipped(at))}/copy.txt`),

  readListed(at) {
    const [folder, name] = [at.draft.folder(at.random), at.draft.name("f")];
    const list = `${at.random.pick(["scripts", "docs"])}/${at.draft.name("list")}.txt`;
    at.draft.data([folder], name);
    at.draft.files[list] = `${relative(at.cwds, `${folder}/${name}`)}\n`;
    return spell(at, "printListed", pathTo(at, list), at.draft.name("p"));
  },

  ship(at) {
    const target = `${madeFolder(at, at.shipped)}/${at.draft.name("o")}`;
    if (!at.random.chance(0.5)) return spell(at, "copy", newFile(at), pathTo(at, target));
    if (at.random.chance(0.5)) return spell(at, "copyFolder", newFolder(at), pathTo(at, madeFolder(at, target)));
    const halfway = literal(at, madeFolder(at, unshipped(at)));
    return [
      spell(at, "copyFolder", newFolder(at), halfway),
      spell(at, "copyFolder", halfway, literal(at, madeFolder(at, target))),
    ];
  },

  // A whole folder is copied, so that the step still succeeds when its files are gone.
  copyAside: (at) => spell(at, "copyFolder", newFolder(at, "idle"), literal(at, madeFolder(at, unshipped(at)))),

  spawn: (at, steps) => start(at, steps, 1),
  twice: (at, steps) => start(at, steps, 2),
  when: (at, steps) => spell(at, "when", at.language.block(at, writeSteps(at, steps))),

  cd(at, steps) {
    const folders = newFolders(at, 1);
    const body = at.language.block(at, writeSteps(movedTo(at, folders), steps));
    return spell(at, "within", pathTo(at, folders[0]), body, at.draft.name("back"));
  },

  loop(at, steps) {
    const [folders, name] = [newFolders(at, 2), at.draft.name("each")];
    const values = folders.map((folder) => literal(at, folder));
    const value = at.language.variable(name);
    const entering = at.random.chance(0.3);
    const inside = entering ? movedTo(at, folders) : given(at, { value, folders });
    let body = at.language.block(at, writeSteps(inside, steps));
    if (entering) body = spell(at, "within", value, body, at.draft.name("back"));
    return spell(at, "loop", name, values, body);
  },

  /** A loop whose turns differ only by the working folder or a variable that the turn before left behind. */
  climb(at) {
    const [[top], name, variable] = [newFolders(at, 1), `${at.draft.name("f")}.txt`, at.draft.name("v")];
    const turns = 2 + at.random.below(3);
    for (let turn = 1; turn <= turns; turn++) at.draft.data([top + "/sub".repeat(turn)], name);
    const { language } = at;
    const [sub, file] = ["sub", name].map(language.text);
    const repeat = (...body) => language.repeat(at, turns, language.block(at, body));
    if (!at.random.chance(0.5)) {
      const body = repeat(language.enter(sub), spell(at, "print", file));
      return spell(at, "within", literal(at, top), body, at.draft.name("back"));
    }
    const value = language.variable(variable);
    const deeper = language.assign(variable, language.join(at, value, sub));
    return [
      language.declare(variable, literal(at, top)),
      repeat(deeper, spell(at, "print", language.join(at, value, file))),
    ];
  },

  call(at, steps) {
    const [name, parameter] = [at.draft.name("step"), at.draft.name(at.random.pick(["dir", "filename", "target"]))];
    const folders = newFolders(at, 1 + at.random.below(2));
    const inside = given(at, { value: at.language.variable(parameter), folders });
    const body = at.language.block(at, writeSteps(inside, steps));
    const values = folders.map((folder) => pathTo(at, folder));
    return spell(at, "call", name, parameter, body, values);
  },

  setEnv(at, steps) {
    const [folders, variable] = [newFolders(at, 1), at.draft.name("DATA")];
    const setting = spell(at, "setEnvironment", variable, disguised(at, literal(at, folders[0])));
    return [setting, ...writeSteps(given(at, { variable, folders }), steps)];
  },

  include(at, steps) {
    const { language, draft } = at;
    const path = newScriptPath(at, at.script.isModule ? ".mjs" : language.extensions[0]);
    const script = language.included(path, at.script);
    const inside = { ...at, script, inline: false, givens: at.givens.filter(({ variable }) => variable) };
    const statements = [language.say(draft.mark(path)), ...writeSteps(inside, steps)];
    const { text, use } = language.library(at, path, statements, script);
    draft.files[path] = text;
    return use;
  },
};
