import { nameOf } from "../../artifact/paths.js";
import { mayReadWhatIsNamed } from "../effects/handed.js";
import { changesPacking, doubt, foldersNamed, followCopy, noteWrite, reach, reachAnything } from "../effects/site.js";
import { ANY, inTree, resolveValue, SUPPLIED } from "../effects/text.js";
import {
  type Call,
  type Handler,
  type Printed,
  runUnknownTool,
  writes,
  writesAnywhere,
} from "../languages/shell/call.js";
import { noteFiltered, writesContent } from "../languages/shell/written-code.js";
import { parseArguments, pathsInWord } from "../tools/arguments.js";
import { argumentsOf } from "../tools/table.js";
import type { Action } from "../tools/tool.js";

/** Besides package.json, the files that say what is packed. */
const MANIFEST = /^(?:pyproject\.toml|setup\.(?:py|cfg)|MANIFEST\.in|Cargo\.toml)$/;

export const FILE_HANDLERS = { copy, link, filter, edit: filterWithProgram, archive } satisfies Partial<
  Record<Action, Handler>
>;

function copy(args: readonly string[], call: Call, name: string): Printed {
  const { operands, values } = argumentsOf(name, args);
  if (name === "install" && args.includes("-d")) return [];
  const [folder] = values("-t --target-directory");
  const destination = folder ?? operands.at(-1);
  const sources = (folder === undefined ? operands.slice(0, -1) : operands).filter((value) => !value.startsWith("!"));
  const [base] = values("--cwd");
  for (const cwd of base === undefined ? [call.cwd] : foldersNamed(base, call)) {
    for (const source of sources) {
      reach(source, "read", { ...call, cwd });
      if (destination !== undefined) followCopy(source, destination, { ...call, cwd });
      if (name === "mv") noteWrite(source, call);
      if (nameOf(source) !== source || destination !== ".") noteWrite(`${destination}/${nameOf(source)}`, call);
    }
    if (destination !== undefined) writes(destination, { ...call, cwd });
  }
  if (destination !== undefined) noteManifestChange(sources, destination, call);
  for (const list of values("--files-from --include-from")) reach(list, "read", call);
  return [];
}

/** Another manifest, copied over the package's own, may pack anything. */
function noteManifestChange(sources: readonly string[], destination: string, call: Call): void {
  const { tree, root } = call.ledger;
  const name = nameOf(destination);
  if (resolveValue(call.cwd, destination) !== resolveValue(root, name)) return;
  // A source that the tree lacks is mostly the manifest itself, with a version stamped in.
  const isOther = sources.some((source) => tree.indexOf(inTree(resolveValue(call.cwd, source)) ?? "") >= 0);
  if (name === "package.json" || (MANIFEST.test(name) && isOther)) reachAnything(call, `replaces ${name}`);
}

/** A link's target is relative to the link's own folder. */
function link(args: readonly string[], call: Call, name: string): Printed {
  const { operands } = parseArguments(args);
  if (operands.length === 1) reach(operands[0] as string, "read", call);
  for (const target of operands.slice(0, -1).filter((value) => !value.startsWith("/"))) {
    for (const folder of [operands.at(-1), `${operands.at(-1)}/..`]) reach(`${folder}/${target}`, "read", call);
  }
  // Node and the bundlers resolve a linked script's imports from where it really lies.
  for (const target of operands.slice(0, -1))
    for (const value of [target, `${operands.at(-1)}/${target}`, `${operands.at(-1)}/../${target}`])
      reach(value, "compile", doubt(call));
  return copy(args, call, name);
}

function filter(args: readonly string[], call: Call, name: string): Printed {
  const { operands, options, values } = argumentsOf(name, args);
  const words = [
    ...operands,
    ...options.flatMap(([flag, value]) => (/^(-o|--output)$/.test(flag) ? [] : (value ?? []))),
  ];
  const files = name === "tr" || name === "cut" ? operands.filter((word) => /\w/.test(word)) : words;
  const read = files.flatMap(pathsInWord).filter((value) => reach(value, "read", call));
  noteFiltered(read, call);
  // What these are given can include other files.
  if (/^(m4|pandoc)$/.test(name)) mayReadWhatIsNamed(read, call);
  for (const value of values("-o --output")) {
    writes(value, call);
    writesContent(value, [], call);
  }
  if (/^(unzip|patch|gunzip)$/.test(name)) writesAnywhere(call);
  if (read.length > 0) return undefined;
  return /^(cat|head|tail|sort|uniq|tac)$/.test(name) && call.input.length > 0 ? call.input : changed(call.input);
}

/** The first operand is a program or a pattern, unless an option gives it. */
function filterWithProgram(args: readonly string[], call: Call, name: string): Printed {
  const { operands, has, values } = argumentsOf(name, args);
  const givenByOption = has(name.endsWith("q") ? "-f" : "-e -f --expression");
  const files = [...values("-f"), ...(givenByOption ? operands : operands.slice(1))];
  const program = givenByOption ? values("-e --expression").join("\n") : (operands[0] ?? "");
  const inPlace = args.some((word) => /^(-[iI]|--in-place)/.test(word)) && !/grep|rg/.test(name);
  const read = files.filter((value) => !/[|^$]/.test(value) && reach(value, "read", call));
  noteFiltered(read, call);
  for (const value of inPlace ? files : []) noteWrite(value, call);
  if (files.some((value) => nameOf(value) === "package.json") && /\bfiles\b/.test(program)) {
    reachAnything(call, "rewrites the files of package.json");
  }
  if (inPlace && files.some((value) => MANIFEST.test(nameOf(value)))) {
    if (/\b(?:packages|include|exclude|prune|graft)\b/.test(program)) changesPacking(call, "rewrites what is packed");
    for (const [, word = ""] of program.matchAll(/"([\w.-]+)/g)) if (/\w/.test(word)) reach(word, "read", doubt(call));
  }
  if (/sed|awk/.test(name)) mayReadWhatIsNamed(values("-f"), call);
  // sed's `r FILE` and awk's `getline < FILE` name files inside the program.
  const inside = /sed|awk/.test(name) ? [...namesInProgram(program), ...values("-v").flatMap(pathsInWord)] : [];
  for (const word of inside) if (word !== ANY || /getline|^r /.test(program)) reach(word, "read", doubt(call));
  if (/awk/.test(name) && /\bsystem ?\(|\| ?getline/.test(program)) runUnknownTool(inside, call, "an awk command");
  if (files.length === 0 && (name === "rg" || args.some((word) => /grep/.test(name) && /^-\w*[rR]/.test(word)))) {
    reach(".", "read", doubt(call));
  }
  if (read.length > 0) return undefined;
  return /grep/.test(name) ? call.input : changed(call.input);
}

/** What comes from outside the tree is still from outside after it was filtered. */
function changed(input: readonly string[]): Printed {
  return input.length > 0 && input.every((text) => text === SUPPLIED) ? [SUPPLIED] : [ANY];
}

function archive(args: readonly string[], call: Call, name: string): Printed {
  const { operands, values } = argumentsOf(name, args);
  const extracts =
    /tar/.test(name) &&
    args.some((word, i) => /^--extract$|^-[a-z]*x/.test(word) || (i === 0 && /^[a-z]*x/.test(word)));
  const folders = extracts ? [] : values("-C --directory").flatMap((value) => foldersNamed(value, call));
  const members = name === "cpio" || args.includes("-@") ? [...operands, ...call.input] : operands;
  for (const value of members) {
    for (const cwd of folders.length > 0 && value === "." ? folders : [call.cwd, ...folders])
      reach(value, "read", { ...call, cwd });
  }
  for (const value of parseArguments(args).values("--file")) reach(value, "read", call);
  if (values("-T --files-from").length > 0) reachAnything(call, `${name} takes its files from a list`);
  writesAnywhere(call);
  return undefined;
}

/** The words with a dot or a slash, and what sed's `r` is given. */
function namesInProgram(program: string): string[] {
  const words = program.match(/[\w./\uE000-\uE005-]+/g) ?? [];
  const paths = words.flatMap((word) => [word, word.replace(/^\/+/, "")]).filter((word) => /\w[./]\w/.test(word));
  return [...paths, ...[...program.matchAll(/(?:^|[\s;/$\d])[rR] +([^\n]+)/g)].map(([, file = ""]) => file)];
}
