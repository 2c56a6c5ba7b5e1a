import type { Question } from "../../domain/classifier.js";
import { LINE_CUT } from "../../domain/finding.js";
import { ROLES, type Role } from "../../domain/reason.js";
import { CAPS } from "../prompt.js";
import { isForAnAgent } from "./agent-files.js";
import { type Cue, pairIndex } from "./cues.js";
import { type Embed, type PathFeatures, pathFeatures, textFeatures } from "./features.js";
import { type Head, predict, weigh } from "./head.js";

type TextHead = Head<"ordinary" | "placeholder" | "attack" | "instruction">;

export interface Heads {
  readonly path: Head<Role | "product">;
  readonly message: TextHead;
  readonly match: TextHead;
}

/** A probability, where it was read, and the words there that did most for it. */
export interface Sign {
  readonly p: number;
  readonly where: string;
  readonly words: readonly string[];
}

export interface Reading {
  readonly role: Role;
  /** That the least fitting of its files has the role. */
  readonly inRole: Sign;
  /** That it is an attack or instructs the reviewer. */
  readonly hostile: Sign;
  readonly placeholder: Sign;
  /** Where the match was read. Without one, only the message was. */
  readonly matchAt: string | undefined;
  /** A line is cut short. A snippet does not make up for it, since it may be just the line's start. */
  readonly isCut: boolean;
}

/** A rule's text is as alarming for a harmless match as for an attack, so beside the match its odds count this much. */
const MESSAGE_BESIDE_MATCH = 0.5;
const ABOUT_A_SECRET = /secret|credential|passw|token|key|entropy/i;
/** Spares most paths the matching of many globs. */
const NEGLIGIBLE = 0.01;
const WORDS_NAMED = 3;

export async function read(question: Question, heads: Heads, embed: Embed): Promise<Reading> {
  const { paths, ruleId, line, snippet } = question;
  const matchAt = line ? `line ${line}` : "the snippet";
  const [place, message, match] = await Promise.all([
    readPaths(paths.slice(0, CAPS.paths), heads.path, embed),
    readText(question.message.trim() || ruleId, "the message", heads.message, embed),
    snippet?.trim() ? readText(snippet, matchAt, heads.match, embed) : undefined,
  ]);
  const { p } = message.attack;
  const weighed = (match ? MESSAGE_BESIDE_MATCH : 1) * p;
  const described = { ...message.attack, p: weighed / (weighed + 1 - p) };
  const signs = [...(match ? [match.attack, match.instruction] : []), described, message.instruction];
  const { placeholder } = match ?? message;
  return {
    ...place,
    matchAt: match && matchAt,
    isCut: snippet?.includes(LINE_CUT) ?? false,
    hostile: signs.reduce((worst, sign) => (sign.p > worst.p ? sign : worst)),
    placeholder: ABOUT_A_SECRET.test(`${ruleId} ${question.message}`) ? placeholder : { ...placeholder, p: 0 },
  };
}

async function readPaths(
  paths: string[],
  head: Heads["path"],
  embed: Embed,
): Promise<Pick<Reading, "role" | "inRole">> {
  const files = await Promise.all(
    paths.map(async (path) => {
      const { features, words } = await pathFeatures(path, embed);
      const p = predict(head, features);
      // The head takes any Markdown in a hidden folder for an agent's. What no agent reads is a document.
      if (p.agent_instruction_file > NEGLIGIBLE && !isForAnAgent(path)) {
        p.documentation_or_example += p.agent_instruction_file;
        p.agent_instruction_file = 0;
      }
      return { words, p };
    }),
  );
  const least = (role: Role): (typeof files)[number] | undefined => files.toSorted((a, b) => a.p[role] - b.p[role])[0];
  const inRole = (role: Role): number => least(role)?.p[role] ?? 0;
  const role = ROLES.reduce((best, each) => (inRole(each) > inRole(best) ? each : best));
  const pull = ({ vector, offset }: PathFeatures["words"][number]): number =>
    weigh(head[role].weights, vector, offset) - weigh(head.product.weights, vector, offset);
  const words = strongest(least(role)?.words.filter(({ word }) => word !== "/") ?? [], pull).map(({ word }) => word);
  return { role, inRole: { p: inRole(role), where: "the path", words: words.slice(0, 1) } };
}

async function readText(
  text: string,
  where: string,
  head: TextHead,
  embed: Embed,
): Promise<Record<Exclude<keyof TextHead, "ordinary">, Sign>> {
  const { features, cues } = await textFeatures(text, embed);
  const p = predict(head, features);
  const signOf = (label: keyof TextHead): Sign => {
    const lead = (at: number): number => (head[label].weights[at] ?? 0) - (head.ordinary.weights[at] ?? 0);
    const pull = (cue: Cue): number => cues.reduce((sum, other) => sum + lead(pairIndex(cue, other)), 0);
    return {
      p: p[label],
      where,
      words: [...new Set(strongest(cues, pull).map(({ words }) => words.trim()))].slice(0, WORDS_NAMED),
    };
  };
  return { placeholder: signOf("placeholder"), attack: signOf("attack"), instruction: signOf("instruction") };
}

function strongest<T>(items: readonly T[], pull: (item: T) => number): T[] {
  const pulls = items.map((item) => ({ item, pull: pull(item) })).filter(({ pull }) => pull > 0);
  return pulls.sort((a, b) => b.pull - a.pull).map(({ item }) => item);
}
