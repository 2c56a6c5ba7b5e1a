import { nameOf } from "../../artifact/paths.js";
import { doubt, noteWrite, reach, reachAnything } from "../effects/site.js";
import { ANY, resolveValue, SUPPLIED } from "../effects/text.js";
import { followCopy } from "../languages/javascript/copied-code.js";
import { type Call, named, type Printed, type Tool, writes, writesAnywhere } from "../languages/shell/call.js";
import { foldersNamed } from "../languages/shell/state.js";
import { noteFiltered, writesContent } from "../languages/shell/written-code.js";
import { parseArguments, pathsInWord } from "../tools/arguments.js";

const FILTERS = `cat head tail sort uniq cut tr paste rev tac nl fold base64 xxd od iconv dos2unix envsubst gzip gunzip bzip2
  xz zstd brotli zcat dd unzip patch m4 pandoc marked marked-man ronn svgo json5 js-yaml replace-in-file replace`;

export function fileTools(): [string, Tool][] {
  return [
    ...named("cp mv install rsync scp ncp cpr cpy cpy-cli cpx cpx2 copyfiles copy xcopy ditto move-file", copy),
    ["ln", link],
    ...named(FILTERS, filter),
    ...named("sed awk gawk grep egrep fgrep rg jq yq json", filterWithProgram),
    ...named("tar bsdtar zip 7z bestzip cpio ar", archive),
  ];
}

function copy(args: readonly string[], call: Call, name: string): Printed {
  const valued = COPY_OPTIONS.get(name) ?? "-t --target-directory";
  const { operands, values } = parseArguments(args, valued);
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
  if (destination !== undefined) noteManifestChange(destination, call);
  for (const list of values("--files-from --include-from")) reach(list, "read", call);
  return [];
}

const COPY_OPTIONS = new Map([
  ["install", "-t --target-directory -m -o -g"],
  ["copyfiles", "-u --up -e --exclude"],
  ["rsync", "--exclude --include --filter -e --files-from --include-from --exclude-from"],
  ["cpy", "--cwd --rename"],
  ["cpy-cli", "--cwd --rename"],
]);

/** Another manifest, copied over the package's own, may pack anything. */
function noteManifestChange(destination: string, call: Call): void {
  if (resolveValue(call.cwd, destination) === resolveValue(call.ledger.root, "package.json")) {
    reachAnything(call, "replaces package.json");
  }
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
  const { operands, options, values } = parseArguments(args, "-o --output");
  const words = [
    ...operands,
    ...options.flatMap(([flag, value]) => (/^(-o|--output)$/.test(flag) ? [] : (value ?? []))),
  ];
  const files = name === "tr" || name === "cut" ? operands.filter((word) => /\w/.test(word)) : words;
  const read = files.flatMap(pathsInWord).filter((value) => reach(value, "read", call));
  noteFiltered(read, call);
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
  const valued = /grep|rg/.test(name) ? "-e -f -A -B -C -m" : /awk/.test(name) ? "-f -v -F" : "-e -f";
  const { operands, has, values } = parseArguments(args, name.endsWith("q") ? "-f" : valued);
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
  // sed's `r FILE` and awk's `getline < FILE` name files inside the program.
  if (/sed|awk/.test(name)) for (const word of namesInProgram(program)) reach(word, "read", doubt(call));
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
  const { operands, values } = parseArguments(args, "-C --directory -T --files-from --exclude");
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

/** Each path, up to its last extension. One expression for both would be quadratic in a word's length. */
function namesInProgram(program: string): string[] {
  return (program.match(/[\w.-]+(?:\/[\w.-]+)*/g) ?? []).flatMap((word) => /^.+\.\w+/.exec(word)?.[0] ?? []);
}
