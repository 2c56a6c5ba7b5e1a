import { ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { ANY, knownStart } from "../../effects/text.js";
import { type Instruction, jsonForm } from "./instructions.js";
import { pairOf } from "./words.js";

/** Files that a COPY, an ADD or a mount brings into a stage. */
export interface Transfer {
  /** The name of a stage or image. The build context when undefined. */
  readonly from: string | undefined;
  readonly sources: readonly string[];
  readonly destination: string;
  readonly keepsParents?: boolean;
  readonly why: Why;
}

type Expand = (raw: string) => string;

const NOT_LOCAL = /^(?:<<|[a-z+]+:\/\/|git@)/;
const MOUNTS_WITHOUT_FILES = ["tmpfs", "secret", "ssh"];

/** `--exclude` is not heeded, which can only add files. */
export function copyOf({ flags, text }: Instruction, why: Why, expand: Expand): Transfer {
  const words = (jsonForm(text) ?? text.split(/\s+/)).map(expand);
  const destination = words.pop() ?? ANY;
  const options = new Map(flags.map(pairOf));
  const from = options.get("--from");
  return {
    from: from ? expand(from) : undefined,
    sources: words.filter((word) => !NOT_LOCAL.test(knownStart(word))),
    destination,
    keepsParents: options.has("--parents") && options.get("--parents") !== "false",
    why,
  };
}

export function mountsOf({ flags }: Instruction, why: Why, expand: Expand): Transfer[] {
  return flags.map(pairOf).flatMap(([flag, value = ""]) => {
    if (flag !== "--mount") return [];
    const options = value.replace(/["']/g, "").split(",").map(pairOf);
    const option = (...names: string[]): string | undefined => {
      const raw = options.findLast(([name]) => names.includes(name.toLowerCase()))?.[1];
      return raw ? expand(raw) : undefined;
    };
    const type = knownStart(option("type") ?? "bind").toLowerCase();
    const from = option("from");
    if (MOUNTS_WITHOUT_FILES.includes(type) || (type === "cache" && from === undefined)) return [];
    const sources = [option("source", "src") ?? ROOT];
    const destination = option("target", "dst", "destination") ?? ANY;
    return { from, sources, destination, why: { ...why, rule: "RUN --mount" } };
  });
}
