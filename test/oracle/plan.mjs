// A plan says what an install does, in no language. Each step has its own seed for how it is spelled,
// so that dropping one step leaves the others as they were.
import { randomFor } from "../fuzz/random.mjs";

const ENTRIES = ["npm", "npm", "npm", "setup.py", "launch"];
const LEAVES = [
  "read",
  "read",
  "read",
  "read",
  "readFolder",
  "readListed",
  "ship",
  "stage",
  "listNames",
  "copyAside",
  "climb",
];
const BLOCKS = ["spawn", "spawn", "spawn", "twice", "cd", "loop", "when", "call", "include", "setEnv"];
const DEEPEST = 3;

export function planOf(seed) {
  const random = randomFor(seed, 0);
  const spelling = () => 1 + random.below(2 ** 30);
  const steps = (depth) =>
    random.some(2, () =>
      depth < DEEPEST && random.chance(0.7 - depth * 0.2)
        ? { kind: random.pick(BLOCKS), seed: spelling(), steps: steps(depth + 1) }
        : { kind: random.pick(LEAVES), seed: spelling() },
    );
  return { kind: random.pick(ENTRIES), seed: spelling(), steps: steps(0) };
}

/** Seed 0 takes the first of every choice, which is the plainest. */
export const choicesOf = ({ seed }) =>
  seed === 0 ? { below: () => 0, chance: () => false, pick: ([first]) => first } : randomFor(seed, 1);

/** The plans that are one change simpler, the boldest changes first. */
export function* simplerPlans(plan) {
  const { steps = [] } = plan;
  const replacing = (at, ...others) => ({ ...plan, steps: steps.toSpliced(at, 1, ...others) });
  if (steps.length > 1) for (const at of steps.keys()) yield replacing(at);
  for (const [at, step] of steps.entries()) if (step.steps) yield replacing(at, ...step.steps);
  for (const [at, step] of steps.entries()) {
    if (step.kind !== "read") yield replacing(at, { kind: "read", seed: 0 });
    for (const simpler of simplerPlans(step)) yield replacing(at, simpler);
  }
  if (plan.seed !== 0) yield { ...plan, seed: 0 };
}
