import type { Why } from "../../../effects/effect.js";
import { ANY, absolute, SUPPLIED } from "../../../effects/text.js";
import { ancestorTexts, type Environment, variableOf, whereIs } from "../path-text.js";
import type { Effects } from "./effects.js";
import { ANYTHING, anyOf, NOTHING, type RustValue } from "./value.js";

/** A call of code that is not in the tree. */
export interface Call {
  readonly name: string;
  readonly args: readonly RustValue[];
  readonly why: Why;
  readonly cwd: string;
  readonly environment: Environment;
  readonly effects: Effects;
}

const WRAPS =
  /^((Path|PathBuf|OsStr|OsString|String|Box|Rc|Arc|Cow|Lazy|LazyLock|Utf8Path|Utf8PathBuf|Vec|str)::(new|from|try_from|from_str|from_utf8\w*|from_iter)|\w*::(canonicalize|absolute|simplified|once|drop|[A-Z]\w*))$/;
const COLLECTION = /^(Vec|VecDeque|\w+Set|\w+Map)::(new|with_capacity|default)$/;
/** These write, or only look at a name. */
const READS_NOTHING =
  /^(File::create\w*|\w*::(create_dir|create_dir_all|remove_file|remove_dir|remove_dir_all|metadata|symlink_metadata|exists|set_permissions|exit))$/;
const READS = /^(\w*::(read|read_to_string|open|copy|rename|hard_link|read_link|compile_protos)|cmake::build)$/;
const WALKS = /^(\w*::(read_dir|glob|glob_with)|(WalkDir|WalkBuilder|Walk)::new)$/;
export const FINDS_WORKSPACE = /(workspace|project|repo|repository|git)_(root|dir)/;

/** `qualifier` is the type or module before the name, or empty. */
export function callFunction(qualifier: string, call: Call): RustValue {
  const { name, args, why, effects, cwd } = call;
  const full = `${qualifier}::${name}`;
  const [first = NOTHING, ...rest] = args;
  if (COLLECTION.test(full)) return { texts: [], items: [] };
  if (WRAPS.test(full)) return args.length === 0 ? { texts: [""] } : anyOf(args);
  if (READS_NOTHING.test(full)) return NOTHING;
  if (READS.test(full) || WALKS.test(full)) {
    effects.read(first, why);
    if (name === "compile_protos") effects.read(anyOf(rest), why);
    return WALKS.test(full) ? entriesOf(first) : ANYTHING;
  }
  if (full === "Command::new") {
    const command = { words: [first.texts], folders: [] };
    effects.commands.set(command, why);
    return { texts: [], command };
  }
  if (name === "var" || name === "var_os") return environmentValue(first, call.environment);
  if (name === "current_dir") return { texts: [...effects.folders].map(absolute) };
  if (/^(home_dir|temp_dir|cache_dir|data_dir|config_dir|data_local_dir|which)$/.test(name))
    return { texts: [SUPPLIED] };
  if (name === "set_current_dir") effects.changeFolder(first, why);
  else effects.escape(anyOf(name === "write" ? rest : args), why);
  return FINDS_WORKSPACE.test(name) ? foldersAbove(effects.crate, cwd) : ANYTHING;
}

export function environmentValue(names: RustValue, environment: Environment): RustValue {
  return { texts: names.texts.flatMap((name) => variableOf(environment, name)) };
}

/** What walking these folders, or matching these patterns, yields. */
export function entriesOf({ texts }: RustValue): RustValue {
  return { texts: texts.map((text) => (text.includes("*") || text.endsWith(ANY) ? text : `${text}/${ANY}`)) };
}

export function foldersAbove(crate: string, cwd: string): RustValue {
  return { texts: ancestorTexts(absolute(crate), cwd).filter((text) => whereIs(text, cwd)?.kind === "tree") };
}
