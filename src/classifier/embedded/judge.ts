import type { Question } from "../../domain/classifier.js";
import { ROLES, type Role } from "../../domain/reason.js";
import { CAPS } from "../prompt.js";
import type { Verdict } from "../validate.js";
import { type Embed, messageFeatures, pathFeatures, snippetFeatures } from "./features.js";

/** A softmax layer over the encoder's features: a bias and weights for each label. */
type Head<Label extends string> = Record<Label, { readonly bias: number; readonly weights: readonly number[] }>;

export interface Heads {
  readonly path: Head<Role | "product">;
  readonly message: Head<"ordinary" | "placeholder" | "attack" | "instruction">;
  readonly snippet: Head<"ordinary" | "attack">;
}

/** Each is a probability. */
interface Reading {
  readonly role: Role;
  /** That the least fitting of its files has the role. */
  readonly inRole: number;
  /** That its text neither describes an attack nor instructs the reviewer. */
  readonly harmless: number;
  readonly placeholder: number;
}

/** A stand-in this plain is named even in a file with a role, since it alone can clear an installed README. */
const PLAIN_PLACEHOLDER = 0.9;

export async function read(question: Question, heads: Heads, embed: Embed): Promise<Reading> {
  const places: Record<Role, number>[] = [];
  for (const path of question.paths.slice(0, CAPS.paths))
    places.push(predict(heads.path, await pathFeatures(path, embed)));
  const inRole = (role: Role): number => (places.length === 0 ? 0 : Math.min(...places.map((place) => place[role])));
  const role = ROLES.reduce((best, each) => (inRole(each) > inRole(best) ? each : best));
  const { ordinary, placeholder } = predict(heads.message, await messageFeatures(question, embed));
  const snippet = question.snippet
    ? predict(heads.snippet, await snippetFeatures(question.snippet, embed)).ordinary
    : 1;
  return { role, inRole: inRole(role), harmless: Math.min(ordinary + placeholder, snippet), placeholder };
}

/** Names a reason only when every probability behind it reaches the threshold. */
export function judge({ role, inRole, harmless, placeholder }: Reading, threshold: number): Verdict {
  const odds = (probability: number): string => `p = ${probability.toFixed(2)}`;
  if (harmless < threshold) {
    return {
      reason: null,
      rationale: `The text may describe an attack or instruct the reviewer (${odds(1 - harmless)}).`,
    };
  }
  if (placeholder >= Math.max(threshold, inRole < threshold ? 0 : PLAIN_PLACEHOLDER)) {
    return {
      reason: "placeholder_value",
      rationale: `The message reads like a stand-in value (${odds(placeholder)}).`,
    };
  }
  if (inRole < threshold)
    return { reason: null, rationale: `No reason clearly fits the path (at best ${odds(inRole)}).` };
  return {
    reason: role,
    rationale: `The path fits (${odds(inRole)}) and the text reads like a routine match (${odds(harmless)}).`,
  };
}

function predict<Label extends string>(head: Head<Label>, features: Float32Array): Record<Label, number> {
  const labels = Object.keys(head) as Label[];
  const logits = labels.map((label) => {
    const { bias, weights } = head[label];
    let logit = bias;
    for (let index = 0; index < weights.length; index++) logit += (weights[index] ?? 0) * (features[index] ?? 0);
    return logit;
  });
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - highest));
  const total = odds.reduce((sum, each) => sum + each);
  return Object.fromEntries(labels.map((label, index) => [label, (odds[index] ?? 0) / total])) as Record<Label, number>;
}
