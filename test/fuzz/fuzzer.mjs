import { randomFor } from "./random.mjs";
import { archiveTargets } from "./targets/archives.mjs";
import { checkerTargets } from "./targets/checker.mjs";
import { manifestTargets } from "./targets/manifests.mjs";
import { reportTargets } from "./targets/reports.mjs";

const SHARED = [Object.prototype, Array.prototype, Object, Object.prototype.toString, Object.prototype.valueOf];
const isPolluted = () => SHARED.some((shared) => Object.keys(shared).length > 0);

/** `load` imports a module of twokey by its path, from the source or from a build. */
export async function openFuzzer(load) {
  const { TwokeyError } = await load("domain/errors.js");
  const targets = [];
  for (const group of [reportTargets, checkerTargets, manifestTargets, archiveTargets]) {
    targets.push(...(await group(load)));
  }
  const turns = targets.flatMap((target) => Array(target.share).fill(target));
  return {
    targets,
    targetOf: (index) => randomFor(0, index).pick(turns),
    inputOf: (target, seed, index) => target.make(randomFor(seed, index)),
    /** "answered" or "refused". Anything else is a fault, and throws. */
    async attempt(target, input) {
      let outcome = "answered";
      try {
        await target.run(input);
      } catch (error) {
        if (!(error instanceof TwokeyError)) throw error;
        outcome = "refused";
      }
      if (isPolluted()) throw new Error("a prototype was polluted");
      return outcome;
    },
  };
}
