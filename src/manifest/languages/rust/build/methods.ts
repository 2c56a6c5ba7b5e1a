import { ANY, isVague } from "../../../effects/text.js";
import { ancestorTexts, concatText, joinText, parentTexts } from "../path-text.js";
import { type Call, entriesOf, foldersAbove } from "./functions.js";
import { bounded } from "./macros.js";
import { ANYTHING, anyOf, type Command, combine, NOTHING, partOf, type RustValue } from "./value.js";

/** The result is the receiver, in another type or a part of it. */
const KEEPS =
  /^(unwrap|expect|unwrap_or_default|ok|ok_or|ok_or_else|map_err|context|with_context|inspect\w*|clone|cloned|copied|to_owned|to_string|to_string_lossy|to_str|to_path_buf|to_os_string|to_vec|into|try_into|into_(iter|owned|path|path_buf|string|os_string|std_path_buf|inner)|as_\w+|borrow|deref|display|canonicalize|iter|iter_mut|path|trim|trim_end|trim_start|flatten|filter|filter_entry|peekable|by_ref|enumerate|sort\w*|unique\w*|dedup\w*|(filter|flatten)_ok|collect_vec|try_collect|(into_)?par_iter|follow_links|m(in|ax)_depth|lock)$/;
/** The result is one or some of the receiver's items. */
const PICKS =
  /^(next|last|first|find|get|take|take_while|skip|skip_while|rev|step_by|nth|keys|values|drain|min|max|peek)$/;
/** The result is what the argument, often a closure, gives. */
const MAPS =
  /^(map|and_then|filter_map|flat_map|find_map|map_or|map_or_else|map_while|(filter_)?map_ok|then|then_some|fold|get_or_init)$/;
const MERGES = /^(unwrap_or|unwrap_or_else|or|or_else|chain|zip)$/;
const ONLY_ASKS =
  /^(is_\w+|exists|try_exists|metadata|symlink_metadata|file_type|len|count|contains\w*|starts_with|ends_with|eq|ne|cmp|any|all|position|for_each|try_for_each|success|code|modified)$/;
const GIVES_NAME = /^(file_name|file_stem|extension|strip_prefix)$/;
/** The builders of cc, bindgen, prost and their kin. */
const READS =
  /^(file|files|include|includes|object|header|headers|compile_protos|input|src_prefix|process_dir|process_file|with_src|with_crate|open)$/;
const TAKES_PATH = /dir|path|root|file|src|source|include|arg|flag/;
const EDITS_TEXT = /^(r?split\w*|replacen?|trim_\w+|strip_suffix|r?find)$/;
const ADDS = /^(push|push_str|push_back|insert|extend|extend_from_slice|append)$/;

export interface Outcome {
  readonly result: RustValue;
  /** What the receiver holds afterwards, if the method changes it. */
  readonly receiver?: RustValue;
}

export function callMethod(receiver: RustValue, call: Call): Outcome {
  const { name, args, cwd, effects, why } = call;
  if (receiver.command) return { result: extendCommand(receiver.command, call) ?? receiver };
  if (name === "pop" && !receiver.items)
    return { result: NOTHING, receiver: mapTexts(receiver, (text) => parentTexts(text, cwd)) };
  if (/^set_(extension|file_name)$/.test(name)) return { result: NOTHING, receiver: renamed(receiver, call) };
  if (!ADDS.test(name)) return { result: resultOf(receiver, call) };
  const added = anyOf(args);
  if (name === "push_str") return { result: NOTHING, receiver: combine(receiver, added, concatText) };
  if (receiver.items || receiver.texts.length === 0 || !/^(push|extend)$/.test(name)) {
    // The collection may be shared in ways that are not followed.
    effects.escape(added, why);
    return { result: NOTHING, receiver: { texts: anyOf([receiver, added]).texts, items: [] } };
  }
  // A String and an OsString have a `push` too, which adds no separator.
  const appends = name === "push" && added.texts.some((text) => text !== ".." && /^([/\\._-]|.$)/.test(text));
  if (appends) {
    const joined = added.texts.every((text) => /^[/\\]$/.test(text)) ? NOTHING : combine(receiver, added, joinText);
    return { result: NOTHING, receiver: anyOf([combine(receiver, added, concatText), joined]) };
  }
  const steps = added.items?.length ? added.items : [added];
  return {
    result: NOTHING,
    receiver: steps.reduce((path, step) => bounded(combine(path, step, joinText), call), receiver),
  };
}

/** Whether the method is the standard library's, so that a namesake in the tree is no reason to skip it. */
export function isStandardMethod(name: string): boolean {
  return [KEEPS, PICKS, MAPS, MERGES, READS, ADDS, /^(join|parent|ancestors|pop|args?|current_dir|read_dir)$/].some(
    (names) => names.test(name),
  );
}

function resultOf(receiver: RustValue, call: Call): RustValue {
  const { name, args, cwd, effects, why } = call;
  const [first = NOTHING] = args;
  if (KEEPS.test(name)) return receiver;
  if (PICKS.test(name) || name === "pop") return picked(receiver, call);
  if (MAPS.test(name)) return { ...anyOf(args), items: receiver.items && [] };
  if (MERGES.test(name)) return anyOf([receiver, ...args]);
  if (ONLY_ASKS.test(name)) return NOTHING;
  if (GIVES_NAME.test(name)) return ANYTHING;
  if (name === "parent") return mapTexts(receiver, (text) => parentTexts(text, cwd));
  if (name === "ancestors") return ancestorsOf(receiver, cwd);
  if (name === "with_extension" || name === "with_file_name") return renamed(receiver, call);
  if (name === "join" && !receiver.items) return combine(receiver, first, joinText);
  if ((name === "join" || name === "concat") && receiver.items?.length) {
    const glue = name === "join" ? first : { texts: [""] };
    return receiver.items.reduce((text, item) =>
      bounded(combine(combine(text, glue, concatText), item, concatText), call),
    );
  }
  if (name === "collect") return collected(receiver, call);
  if (name === "read_dir") {
    effects.read(receiver, why);
    return entriesOf(receiver);
  }
  if (READS.test(name)) effects.read(anyOf(args), why);
  else if (!EDITS_TEXT.test(name) && name !== "join") {
    effects.escape(TAKES_PATH.test(name) ? anyOf(args) : withoutPunctuation(anyOf(args)), why);
  }
  if (name === "replace" && args.every(({ texts }) => texts.length === 1 && !isVague(texts.join()))) {
    const [from, to] = args.map(({ texts }) => texts.join());
    if (from)
      return mapTexts(receiver, (text) => [
        text,
        concatText(
          "",
          text.replaceAll(from, () => (to !== undefined && to.length <= 256 ? to : ANY)),
        ),
      ]);
  }
  effects.escape(withoutPunctuation(receiver), why);
  return ANYTHING;
}

/** To most methods a dot is a separator or a name, and not a folder. */
function withoutPunctuation({ texts }: RustValue): RustValue {
  return { texts: texts.filter((text) => !/^[./\uE001]*$/.test(text)) };
}

function mapTexts({ texts }: RustValue, map: (text: string) => readonly string[]): RustValue {
  return { texts: [...new Set(texts.flatMap(map))] };
}

function ancestorsOf(receiver: RustValue, cwd: string): RustValue {
  const { texts } = mapTexts(receiver, (text) => ancestorTexts(text, cwd));
  const ordered = receiver.texts.length === 1 && !texts.some((text) => text.includes(ANY));
  return { texts, items: ordered ? texts.map((text) => ({ texts: [text] })) : [] };
}

function picked(receiver: RustValue, { name, args }: Call): RustValue {
  const item = name === "nth" && args[0]?.texts.length === 1 ? receiver.items?.[Number(args[0].texts[0])] : undefined;
  if (item) return item;
  return /^(take|skip|rev|step_by|keys|values|drain)/.test(name) && receiver.items
    ? { ...receiver, items: [] }
    : partOf(receiver);
}

/** Names collect into a vector or into one path, and only the type tells which. */
function collected(receiver: RustValue, call: Call): RustValue {
  if (!receiver.items?.length) return receiver;
  const path = receiver.items.reduce((base, item) => bounded(combine(base, item, joinText), call));
  return anyOf([partOf(receiver), path]);
}

function renamed(receiver: RustValue, { name, args, cwd }: Call): RustValue {
  const [first = ANYTHING] = args;
  if (name.endsWith("file_name"))
    return combine(
      mapTexts(receiver, (text) => parentTexts(text, cwd)),
      first,
      joinText,
    );
  return combine(
    receiver,
    first,
    (text, extension) => text.replace(/\.[\w-]{1,32}$/, "") + (extension && `.${extension}`),
  );
}

/** Returns what the process prints, once it is run. */
function extendCommand(command: Command, { name, args, cwd, effects, why }: Call): RustValue | undefined {
  const [first = NOTHING] = args;
  if (name === "arg") command.words.push(first.texts);
  else if (name === "args") {
    const words = first.items?.length ? first.items.map((item) => item.texts) : first.texts.map((text) => [text]);
    for (const word of words) command.words.push(word);
  } else if (name === "current_dir") command.folders.push(...first.texts);
  else if (/^(output|status|spawn)$/.test(name)) {
    const findsRoot = command.words.some(
      (word) => word.includes("--show-toplevel") || word.includes("whereIs-project"),
    );
    return findsRoot ? foldersAbove(effects.crate, cwd) : ANYTHING;
  } else if (!KEEPS.test(name)) effects.escape(anyOf(args), why);
  return undefined;
}
