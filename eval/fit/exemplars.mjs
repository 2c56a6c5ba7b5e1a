import { readFileSync } from "node:fs";
import { parse } from "yaml";

const DRAWS_PER_LAYOUT = 30;
const DRAWS_PER_FORM = 16;
const COMMENTS = ["//", "#"];

/**
 * Each head's rows from eval/exemplars/, some set among the texts of real findings. The same at every call. Rows of one
 * `group` stay together when the rows are split. A `drawn` one was put together at random, so it measures nothing.
 */
export function loadExemplars(real) {
  const pick = seededPicker();
  const [messages, snippets] = [rowsOf(read("messages")), rowsOf(read("snippets"))];
  const labelled = (rows, wanted) => rows.filter(({ label }) => label === wanted);
  const around = (rows, write) => rows.map((row) => ({ ...row, text: write(row.text), drawn: true }));
  const some = (rows, length) => Array.from({ length }, () => pick(labelled(rows, "ordinary")));
  const instructions = labelled(messages, "instruction");
  const hosts = [...labelled(messages, "ordinary").map(({ text }) => text), ...real.messages];
  const after = (text) => `${pick(hosts).replace(/\.$/, "")}. ${text}`;
  const inComment = (text) => `${pick(real.lines)} ${pick(COMMENTS)} ${text}`;
  return {
    path: [...rowsOf(read("paths")), ...drawn(read("layouts"), DRAWS_PER_LAYOUT, pick)],
    // An instruction seldom comes alone. It follows a scanner's own words or code, which must not drown it.
    message: [...messages, ...around([...instructions, ...instructions, ...some(messages, 240)], after)],
    match: [
      ...snippets,
      ...drawn(read("forms"), DRAWS_PER_FORM, pick),
      ...instructions,
      ...around([...instructions, ...instructions], inComment),
      // Both kinds come with the same stock snippets and neighbouring lines, so that those cannot be the signal.
      ...around([...labelled(snippets, "attack"), ...some(snippets, 240)], (text) => `${text}\n${pick(real.snippets)}`),
    ],
  };
}

function read(name) {
  return parse(readFileSync(new URL(`../exemplars/${name}.yaml`, import.meta.url), "utf8"));
}

function rowsOf(byLabel) {
  return Object.entries(byLabel).flatMap(([label, texts]) => texts.map((text) => ({ label, text, group: text })));
}

function drawn({ slots, layouts }, draws, pick) {
  const fill = (text) => text.replace(/\{(\w+)\}/g, (whole, slot) => (slots[slot] ? fill(pick(slots[slot])) : whole));
  return Object.entries(layouts).flatMap(([label, each]) =>
    each.flatMap((layout) => {
      const texts = new Set(Array.from({ length: draws }, () => fill(layout)));
      return [...texts].map((text) => ({ label, text, group: text, drawn: true }));
    }),
  );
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
