import { posix } from "node:path";
import { ANY, isVague, SUPPLIED } from "../../effects/text.js";
import { callRoutine } from "./calls.js";
import { asSeenByPython, basename, dirnames, normalise } from "./paths.js";
import type { Run } from "./run.js";
import type { Node } from "./syntax.js";
import { bagOf, each, foreign, list, type Namespace, type PythonValue, text, UNKNOWN, type Values } from "./values.js";

const KNOWN_TEXTS = new Map([
  ["os.sep", "/"],
  ["os.path.sep", "/"],
  ["os.curdir", "."],
  ["os.path.curdir", "."],
  ["os.pardir", ".."],
  ["os.path.pardir", ".."],
  ["os.devnull", "/dev/null"],
  ["sys.executable", "python"],
  ["sys.prefix", SUPPLIED],
  ["sys.base_prefix", SUPPLIED],
  ["sys.exec_prefix", SUPPLIED],
]);
/** Where setuptools commands and pdm hooks put their output. */
const OUTPUT_FOLDER = /^(self|context)\.(build_(lib|temp|base|dir|clib)|install_(lib|dir)|dist_dir|directory)$/;
const MAX_PARENTS = 64;

export function attributeOf(run: Run, holders: Values, name: string, node: Node): Values {
  return each(holders, (holder) => {
    if (holder.kind === "namespace") return memberOf(run, holder, name, node) ?? missingMember(run, holder, name);
    if (holder.kind === "foreign") return foreignValue(run, `${holder.text}.${name}`);
    if (holder.kind === "text") return pathAttribute(holder.text, name) ?? UNKNOWN;
    return holder.kind === "constant" ? [] : UNKNOWN;
  });
}

export function foreignValue(run: Run, name: string): Values {
  const known = KNOWN_TEXTS.get(name);
  if (known !== undefined) return [text(known)];
  // Whoever starts a script has marked the paths on its command line.
  if (/^argparse\..*\.parse_args\(\)\.\w+$/.test(name)) return [text(SUPPLIED)];
  if (name === "self.root" || name === "context.root") return [text(asSeenByPython(run.ledger.root))];
  return OUTPUT_FOLDER.test(name) ? [text(`${asSeenByPython(run.ledger.root)}/build/${ANY}`)] : foreign(name);
}

function missingMember(run: Run, holder: Namespace, name: string): Values {
  if (!holder.scope.parent) return UNKNOWN;
  const inherited = holder.bases.filter(({ kind }) => kind === "foreign");
  if (name === "__init__") return inherited;
  return foreignValue(run, `self.${name}`);
}

/** What the class or one of its bases in the tree defines under this name. */
export function memberOf(run: Run, holder: Namespace, name: string, node: Node): Values | undefined {
  const self = holder.self ?? holder;
  const bind = (member: PythonValue): Values => {
    if (member.kind !== "routine" || !member.owner || member.style === "static") return [member];
    const bound = { ...member, self };
    return member.style === "property"
      ? callRoutine(bound, { run, node, positional: [], keywords: new Map() })
      : [bound];
  };
  const own = holder.scope.variables.get(name);
  if (own) return each(own, bind);
  const family = new Set(holder.bases);
  const found: PythonValue[] = [];
  for (const base of family) {
    if (base.kind !== "namespace") continue;
    const members = base.scope.variables.get(name);
    found.push(...(members ?? []));
    if (!members) for (const next of base.bases) family.add(next);
  }
  return found.length > 0 ? each(found, bind) : undefined;
}

function pathAttribute(written: string, name: string): Values | undefined {
  const path = normalise(written);
  const last = basename(path);
  switch (name) {
    case "parent":
      return dirnames(path).map((folder) => text(folder || "."));
    case "parents":
      return isVague(path) ? bagOf(UNKNOWN) : [list(parentsOf(path).map((folder) => [text(folder)]))];
    case "name":
      return [text(last)];
    case "stem":
      return [text(posix.parse(last).name)];
    case "suffix":
      return [text(last === ANY ? ANY : posix.extname(last))];
    default:
      return undefined;
  }
}

function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let folder = path; folder !== "/" && folder !== "." && parents.length < MAX_PARENTS; parents.push(folder)) {
    folder = posix.dirname(folder);
  }
  return parents;
}
