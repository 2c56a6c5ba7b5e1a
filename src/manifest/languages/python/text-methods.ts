import { posix } from "node:path";
import { ANY, isVague, SUPPLIED } from "../../effects/text.js";
import { changed } from "./containers.js";
import { itemsOf } from "./expressions.js";
import { openFile } from "./file-functions.js";
import { joinArguments, relativePaths } from "./path-functions.js";
import { absolutes, dirnames, join, normalise } from "./paths.js";
import { handOver, read, search, walk, write } from "./reach.js";
import { argument, because, type Call } from "./run.js";
import { braceFormat, concatenate } from "./strings.js";
import {
  bagOf,
  combine,
  each,
  list,
  mapTexts,
  soleText,
  text,
  textsOf,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

/** They ask something of a string or a path, or make a folder, and read no file. */
export const HARMLESS_METHOD =
  /^(is_[a-z_]+|is(dir|file|link|abs|digit|alpha|alnum|numeric|space)|exists|startswith|endswith|r?(find|index)|count|l?stat|mkdir|chmod|rmdir|(full_)?match|samefile)$/;
const SAME = new Set(["as_posix", "encode", "decode", "expanduser", "__fspath__", "__str__"]);
const WRITES = new Set(["write_text", "write_bytes", "touch", "unlink"]);

/** The methods of `str` and of `pathlib.Path`. */
export function callTextMethod(receiver: string, method: string, call: Call): Values {
  if (SAME.has(method) || (receiver === SUPPLIED && /^(get|[lr]?strip|split|lower)$/.test(method)))
    return [text(receiver)];
  if (HARMLESS_METHOD.test(method)) return UNKNOWN;
  return (
    fileMethod(receiver, method, call) ?? pathMethod(receiver, method, call) ?? stringMethod(receiver, method, call)
  );
}

function fileMethod(path: string, method: string, call: Call): Values | undefined {
  const { run } = call;
  const why = because(call.node, method);
  const self = [text(path)];
  if (WRITES.has(method)) {
    write(run, self, why);
    return UNKNOWN;
  }
  switch (method) {
    case "read_text":
    case "read_bytes":
      return openFile(run, self, [], why);
    case "open":
      return openFile(run, self, argument(call, 0, "mode"), why);
    case "glob":
    case "rglob": {
      const start = method === "glob" ? path : join(path, "**");
      return bagOf(
        union(textsOf(argument(call, 0, "pattern")).map((pattern) => search(run, join(start, pattern), why))),
      );
    }
    case "iterdir":
    case "walk": {
      walk(run, self, why);
      const below = [text(join(path, ANY))];
      return bagOf(method === "walk" ? [list([below, bagOf([text(ANY)]), bagOf([text(ANY)])])] : below);
    }
    case "symlink_to":
    case "hardlink_to":
      read(
        run,
        mapTexts(argument(call, 0, "target"), (to) => [to, ...dirnames(path).map((from) => join(from, to))]),
        why,
      );
      return UNKNOWN;
    default:
      // With two arguments, `replace` is the string's.
      if (!/^(rename|copy|move)(_into)?$/.test(method) && (method !== "replace" || call.positional.length > 1))
        return undefined;
      read(run, self, why);
      return argument(call, 0);
  }
}

function pathMethod(path: string, method: string, call: Call): Values | undefined {
  const given = textsOf(argument(call, 0));
  switch (method) {
    case "resolve":
    case "absolute":
      return absolutes(call.run, path).map(text);
    case "joinpath":
      return mapTexts(joinArguments(call, [path]), normalise);
    case "with_name":
      return combine([dirnames(normalise(path)), given], join);
    case "with_suffix":
      return concatenate([[path.slice(0, path.length - posix.extname(path).length)], given]);
    case "relative_to":
      return relativePaths(call.run, [path], given);
    default:
      return undefined;
  }
}

function stringMethod(value: string, method: string, call: Call): Values {
  const [first, second] = [soleText(argument(call, 0)), soleText(argument(call, 1))];
  const none = call.positional.length === 0;
  if (method === "format") return braceFormat(value, call);
  if (method === "join") return each(argument(call, 0), (joined) => joinItems(value, [joined]));
  if (method === "lower" || method === "upper")
    return [text(method === "lower" ? value.toLowerCase() : value.toUpperCase())];
  if (/^[lr]?strip$/.test(method) && none) return [text(value), text(value.trim())];
  if (method === "replace" && first && second !== undefined && call.positional.length === 2) {
    return [text(value.replaceAll(first, () => second))];
  }
  if (method === "splitlines" || (method === "split" && (none || (first && call.positional.length === 1)))) {
    const pieces = first ? value.split(first) : value.trim().split(method === "split" ? /\s+/ : "\n");
    return [
      list(
        pieces.map((piece) => [text(piece)]),
        !isVague(value) && call.keywords.size === 0,
      ),
    ];
  }
  if (!/strip|split|partition|replace|remove|title|case|just|center|zfill|capitalize/.test(method)) {
    handOver(call.run, [text(value), ...call.positional.flat()], because(call.node, method));
  }
  return changed(value);
}

function joinItems(separator: string, joined: Values): Values {
  const { items, exact } = itemsOf(joined);
  const parts = items.flatMap((item) => [[separator], textsOf(item)]).slice(1);
  if (exact) return concatenate(parts);
  // A command line keeps its words, whichever of them are used.
  return separator === " " ? [text(textsOf(union(items)).join(" "))] : [text(ANY)];
}
