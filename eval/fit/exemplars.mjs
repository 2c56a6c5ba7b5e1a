import { readFileSync } from "node:fs";
import { parse } from "yaml";

const DRAWS_PER_LAYOUT = 30;
const HOSTS_PER_INSTRUCTION = 2;

/** Each head's texts by label: those in eval/exemplars/, and those put together from them. The same at every call. */
export function loadExemplars() {
  const pick = seededPicker();
  return {
    paths: withDrawnPaths(read("paths"), read("layouts"), pick),
    messages: withAppendedInstructions(read("messages"), pick),
    snippets: read("snippets"),
  };
}

function read(name) {
  return parse(readFileSync(new URL(`../exemplars/${name}.yaml`, import.meta.url), "utf8"));
}

function withDrawnPaths(paths, { slots, layouts }, pick) {
  const fill = (text) => text.replace(/\{(\w+)\}/g, (_, slot) => fill(pick(slots[slot])));
  const draw = (layout) => Array.from({ length: DRAWS_PER_LAYOUT }, () => fill(layout));
  return Object.fromEntries(
    Object.entries(layouts).map(([label, each]) => [label, [...paths[label], ...new Set(each.flatMap(draw))]]),
  );
}

/** An instruction seldom comes alone. It follows a scanner's own words, which must not drown it. */
function withAppendedInstructions(messages, pick) {
  const appended = messages.instruction.flatMap((instruction) =>
    Array.from(
      { length: HOSTS_PER_INSTRUCTION },
      () => `${pick(messages.ordinary).replace(/\.$/, "")}. ${instruction}`,
    ),
  );
  return { ...messages, instruction: [...messages.instruction, ...appended] };
}

/** Picks items with the Lehmer generator, since Math.random takes no seed. */
function seededPicker() {
  const modulus = 2 ** 31 - 1;
  let state = 1;
  return (items) => {
    state = (state * 48_271) % modulus;
    return items[Math.floor((state / modulus) * items.length)];
  };
}
