import { joinPath, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { buildGoPackage, compileGoFile, goFilesIn, markModuleFiles, readGo } from "../../languages/go/build.js";
import { type GoModule, moduleAround, modulesOf, resolveImport } from "../../languages/go/modules.js";
import { foldersOfModule } from "./packages.js";

const BUILDING = new Set(["build", "install", "run", "generate", "get"]);
const TAKES_VALUE =
  /^--?(C|o|p|tags|\w+flags|mod|modfile|overlay|pgo|pkgdir|buildmode|compiler|installsuffix|toolexec|exec|run|skip|coverpkg|covermode)$/;
/** These put files of their own choosing into the build. */
const REDIRECTING = /^--?(overlay|modfile|toolexec)(=|$)/;

/** Marks what `go ARGS` builds or runs. */
export function followGoCommand(args: readonly string[], why: Why, ledger: Ledger, cwd: string): void {
  const { verb, operands, rest, folder } = parseArguments(args, cwd);
  const module = moduleAround(ledger.tree, folder);
  if (module) markModuleFiles(module, why, ledger);
  if (verb === "test") ledger.unknown(module?.root ?? folder, { ...why, rule: `${why.rule} runs the tests` });
  if (verb === undefined || !BUILDING.has(verb)) return;
  if (args.some((arg) => REDIRECTING.test(arg))) ledger.unknown(module?.root ?? folder, why);

  for (const operand of operands.length === 0 ? ["."] : operands) {
    const isFile = operand.endsWith(".go") && !/[$*]/.test(operand);
    for (const path of isFile ? [joinPath(folder, operand)] : packagesAt(operand, folder, module, ledger)) {
      if (path === undefined) continue;
      if (isFile) compileGoFile(path, module, why, ledger);
      else buildGoPackage(path, module, why, ledger);
      for (const file of isFile ? [path] : goFilesIn(ledger.tree, path)) {
        if (verb === "run") ledger.follow(file, why, { cwd: folder });
        if (verb === "generate") runGenerators(file, why, ledger);
      }
    }
  }
  for (const path of rest.flatMap((arg) => joinPath(folder, arg.replace(/^-[\w-]*=/, "") || "-") ?? [])) {
    ledger.unknown(path, why);
  }
}

interface Arguments {
  readonly verb: string | undefined;
  readonly operands: readonly string[];
  /** What `go run` hands to the program. */
  readonly rest: readonly string[];
  readonly folder: string;
}

function parseArguments(args: readonly string[], cwd: string): Arguments {
  const words: string[] = [];
  let folder = cwd;
  let at = 0;
  for (; at < args.length; at++) {
    const arg = args[at] as string;
    if (words[0] === "run" && words.length > 1 && !arg.endsWith(".go")) break;
    if (/^--?C(=|$)/.test(arg)) folder = joinPath(cwd, arg.split("=")[1] ?? args[at + 1] ?? ".") ?? cwd;
    if (TAKES_VALUE.test(arg)) at++;
    else if (!arg.startsWith("-")) words.push(arg);
  }
  return { verb: words[0], operands: words.slice(1), rest: args.slice(at), folder };
}

/** A pattern with a wildcard or a variable stands for every package below its fixed part. */
function packagesAt(operand: string, cwd: string, module: GoModule | undefined, { tree }: Ledger): string[] {
  const pattern = /^(all|work)$/.test(operand) ? "./..." : (operand.split("@")[0] as string);
  const wildcard = pattern.search(/\.\.\.|[$*{`\0]/);
  const fixed = wildcard < 0 ? pattern : parentOf(pattern.slice(0, wildcard));
  const starts =
    /^\.\.?(\/|$)/.test(fixed) || (wildcard >= 0 && !fixed.includes("."))
      ? [joinPath(cwd, fixed)].filter((folder) => folder !== undefined)
      : (module && !operand.includes("@") ? [module] : [...modulesOf(tree).values()]).flatMap((each) =>
          resolveImport(tree, each, fixed),
        );
  return wildcard < 0 ? starts : starts.flatMap((start) => foldersOfModule(tree, tree.realPath(start) ?? start));
}

function runGenerators(path: string, from: Why, ledger: Ledger): void {
  for (const { text, line } of readGo(ledger.tree, path).generators) {
    const command = text.replace(/\$\{?GOFILE\}?/g, () => nameOf(path));
    ledger.spawn(command, parentOf(path), { rule: "go:generate", file: path, line, from });
  }
}
