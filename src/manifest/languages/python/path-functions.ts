import { posix } from "node:path";
import { ANY, isVague, SUPPLIED } from "../../effects/text.js";
import type { Model } from "./foreign.js";
import { absolutes, asSeenByPython, basename, dirnames, join, normalise } from "./paths.js";
import { argument, type Call, type Run } from "./run.js";
import { combine, list, mapTexts, NONE, soleText, text, textsOf, union, type Values } from "./values.js";

export function joinArguments(call: Call, start: readonly string[] = [""]): Values {
  const known = call.positional.slice(0, call.spreadAt).map(textsOf);
  return combine([start, ...known, ...(call.spreadAt === undefined ? [] : [[ANY]])], join);
}

export function relativePaths(run: Run, paths: readonly string[], starts: readonly string[]): Values {
  const full = (given: readonly string[]): string[] => given.flatMap((path) => absolutes(run, path));
  return combine([full(paths), full(starts)], (path, start) =>
    isVague(start) || !path.startsWith("/") || !start.startsWith("/") ? ANY : posix.relative(start, path) || ".",
  );
}

function ofPath(map: (path: string, run: Run) => string | string[]): Model {
  return (call) => mapTexts(argument(call, 0, "path", "p", "s"), (path) => map(path, call.run));
}

function pairs(split: (path: string) => [string[], string]): Model {
  return (call) =>
    textsOf(argument(call, 0)).map((path) => {
      const [heads, tail] = split(path);
      return list([heads.map(text), [text(tail)]]);
    });
}

export function variable(run: Run, name: Values): Values {
  return soleText(name) === "PWD" ? [...run.cwds].map((cwd) => text(asSeenByPython(cwd))) : [text(SUPPLIED)];
}

const makePath: Model = (call) => mapTexts(joinArguments(call), normalise);
const workingFolder: Model = ({ run }) => [...run.cwds].map((cwd) => text(asSeenByPython(cwd)));
const fromEnvironment: Model = (call) =>
  union([variable(call.run, argument(call, 0)), call.positional[1] ?? call.keywords.get("default") ?? NONE]);
const elsewhere: Model = () => [text(SUPPLIED)];

export const PATH_FUNCTIONS: Record<string, Model> = {
  "os.path.join": (call) => joinArguments(call),
  "os.path.dirname": ofPath(dirnames),
  "os.path.basename": ofPath(basename),
  "os.path.abspath os.path.realpath": ofPath((path, run) => absolutes(run, path)),
  "os.path.normpath": ofPath(normalise),
  "os.path.normcase os.path.expanduser os.fspath os.fsdecode distutils.util.convert_path shlex.quote": ofPath(
    (path) => path,
  ),
  "os.path.relpath": (call) => {
    const start = textsOf(argument(call, 1, "start"));
    return relativePaths(call.run, textsOf(argument(call, 0)), start.length > 0 ? start : ["."]);
  },
  "os.path.split": pairs((path) => [dirnames(path), basename(path)]),
  "os.path.splitext": pairs((path) => [[path.slice(0, path.length - posix.extname(path).length)], posix.extname(path)]),
  "os.getcwd pathlib.Path.cwd": workingFolder,
  "pathlib.Path pathlib.PurePath pathlib.PosixPath pathlib.PurePosixPath pathlib.WindowsPath": makePath,
  "os.getenv os.environ.get os.environ.pop": fromEnvironment,
  "tempfile.mkdtemp tempfile.gettempdir tempfile.TemporaryDirectory tempfile.mktemp": () => [text(`/tmp/${ANY}`)],
  "pathlib.Path.home sysconfig.get_paths sysconfig.get_config_vars distutils.sysconfig.get_config_var": elsewhere,
  "sysconfig.get_path sysconfig.get_config_var numpy.get_include pybind11.get_include": elsewhere,
  "self.get_ext_fullpath": ({ run }) => [text(`${asSeenByPython(run.ledger.root)}/build/${ANY}`)],
  "context.ensure_build_dir": ({ run }) => [text(`${asSeenByPython(run.ledger.root)}/.pdm-build/${ANY}`)],
  "shutil.which": (call) => argument(call, 0),
};
