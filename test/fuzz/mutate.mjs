import { parse, stringify } from "smol-toml";

const words = (text) => text.trim().split(/\s+/);

export const NAMES = words("__proto__ constructor prototype toString valueOf hasOwnProperty length then default");
export const PATHS = [
  ...words(String.raw`. .. ../.. ./ / // docs docs/ ./docs/a.md DOCS/A.md test/a.py tests/../docs link link/a.md loop
    /etc/passwd C:\a docs\a.md a.zip!/b file:. file:///repo/test/a.py file://%ZZ %2e%2e/%00 workspace:* ~ - -- * ** **/*
    !docs ! {a,b} {1..9} [ [z-a] [[:alpha:]] [!] +(a|b) !(a) *.{md \ $X %s {} {0} é e${"\u0301"} İ`),
  ...["", " ", "\0", "\n", "\ud800", "\u2028", "\x1b[31m", "=1+1", "😀"],
  ...NAMES,
];
const MARKS = [...words(`( ) [ ] { } < > " ' \` \\ $ $( \${ # // /* , ; : = | & * . - @ % ! ?`), ..." \t\n\r\0"];
const VALUES = [null, true, false, 0, -1, 1.5, 2 ** 31, 2 ** 53, 1e308, "1", [], {}, [null], [[]], [{}], { "": "" }];
const TOKEN = /\w+|\s+|[^\w\s]/g;

/** A few edits by token, line and string. `others` are texts of the same kind to borrow from. */
export function mutateText(random, text, others) {
  let result = text;
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    result = random.pick(TEXT_EDITS)(random, result, random.pick(others));
  }
  return result;
}

const byToken = (edit) => (random, text, other) => {
  const tokens = text.match(TOKEN) ?? [];
  const at = random.below(tokens.length + 1);
  const [removed, added] = edit(random, tokens.slice(at, at + 1 + random.below(4)).join(""), other);
  return tokens.toSpliced(at, removed, added).join("");
};

const replacing = (pattern, make) => (random, text, other) => {
  const found = random.pick([...text.matchAll(pattern)]);
  if (found === undefined) return text + random.pick(MARKS);
  return text.slice(0, found.index) + make(random, found[0], other) + text.slice(found.index + found[0].length);
};

const TEXT_EDITS = [
  byToken((random) => [1 + random.below(4), ""]),
  byToken((random) => [random.below(2), random.pick(MARKS)]),
  byToken((random) => [random.below(2), random.pick(PATHS)]),
  byToken((random, here) => [0, here.repeat(random.chance(0.01) ? 200 : 2)]),
  replacing(/\w+/g, (random) => random.pick(NAMES)),
  replacing(/\w+/g, (random, _, other) => random.pick(other.match(/\w+/g) ?? NAMES)),
  replacing(/"[^"\n]*"/g, (random) => JSON.stringify(random.pick(PATHS))),
  replacing(/[\w.*-]*\/[\w./*-]*/g, (random) => random.pick(PATHS)),
  replacing(/^.*\n/gm, (random, line, other) => `${random.pick(["", line])}${random.pick(other.split("\n"))}\n`),
  (random, text) => text.slice(0, random.below(text.length)),
];

/** Changes one place of a JSON value, and copies only the way to it. */
export function mutateValue(random, value, others = [value]) {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || random.chance(0.03)) return replacement(random, value, others);
  const at = random.below(entries.length);
  const [key, child] = entries[at];
  const edit = random.below(14);
  if (edit === 0) entries.splice(at, 1);
  else if (edit === 1) entries.push([random.pick(PATHS), child]);
  else if (edit === 2) entries.push(partOf(random, random.pick(others)));
  else entries[at] = [key, mutateValue(random, child, others)];
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function replacement(random, value, others) {
  if (typeof value === "string" && random.chance(0.6)) {
    return random.chance(0.5) ? random.pick(PATHS) : mutateText(random, value, PATHS);
  }
  if (random.chance(0.6)) return random.pick(random.chance(0.7) ? VALUES : PATHS);
  return random.pick([[value], { [random.pick(NAMES)]: value }, partOf(random, random.pick(others))[1]]);
}

function partOf(random, value, key = "a") {
  const entry = typeof value === "object" && value !== null && random.pick(Object.entries(value));
  if (!entry) return [key, value];
  return random.chance(0.4) ? entry : partOf(random, entry[1], entry[0]);
}

/** JSON and TOML mostly stay well-formed, so that the code behind the parser is reached. */
export function mutateFile(random, path, text, others) {
  const [read, write] = path.endsWith(".toml") ? [parse, stringify] : [JSON.parse, JSON.stringify];
  if (!/\.(json|toml)$/.test(path) || random.chance(0.15)) return mutateText(random, text, others);
  try {
    const value = read(text);
    return write(mutateValue(random, value, [value, read(random.pick(others))]));
  } catch {
    // A seed may be broken on purpose, and TOML cannot hold every value.
    return mutateText(random, text, others);
  }
}

export function mutateBytes(random, original) {
  let bytes = Buffer.from(original);
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(bytes.length);
    const end = Math.min(bytes.length, at + 1 + random.below(4));
    const edit = random.below(8);
    if (edit === 0) bytes = bytes.subarray(0, at);
    else if (edit === 1) bytes = Buffer.concat([bytes.subarray(0, end), bytes.subarray(random.below(bytes.length))]);
    else if (edit < 5) bytes.fill(random.pick([0, 0x7f, 0x80, 0xff, 0x37]), at, end);
    else bytes[at] ^= 1 << random.below(8);
  }
  return bytes;
}

/** Writes a sentence of a grammar. `‹name›` stands for a rule, whose first choice must lead to an end. */
export function expand(random, grammar, name, depth = 0) {
  if (name === "hostile") return random.pick(PATHS);
  const choice = depth > 5 ? grammar[name][0] : random.pick(grammar[name]);
  return choice.replace(/‹(\w+)›/g, (_, inner) => expand(random, grammar, inner, depth + 1));
}
