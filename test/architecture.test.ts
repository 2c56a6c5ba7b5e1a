import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../src/", import.meta.url));

/** What each folder may import besides itself and domain. The two keys never see each other. */
const MAY_IMPORT = {
  domain: [],
  redact: [],
  artifact: [],
  score: [],
  reports: ["artifact", "redact"],
  policy: ["reports"],
  manifest: ["artifact"],
  checker: ["artifact", "manifest", "policy", "redact"],
  classifier: ["redact"],
  triage: ["artifact", "reports", "policy", "manifest", "checker", "classifier", "score"],
  eval: ["triage", "artifact", "classifier", "reports", "export"],
  export: ["reports", "policy"],
  pages: ["triage", "export", "artifact"],
  store: ["triage", "policy", "classifier", "artifact", "reports"],
  server: ["triage", "policy", "classifier", "artifact", "reports", "redact", "export", "pages", "store"],
  client: ["server", "store", "triage"],
};

function importsOf(file) {
  const text = readFileSync(SOURCE + file, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const exported = staticExports.flatMap(({ entries }) => entries.filter(({ moduleRequest }) => moduleRequest));
  return [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      request: moduleRequest.value,
      eager: entries.length === 0 || entries.some(({ isType }) => !isType),
    })),
    ...exported.map(({ moduleRequest, isType }) => ({ request: moduleRequest.value, eager: !isType })),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => ({
      request: text.slice(start + 1, end - 1),
      eager: false,
    })),
  ].map(({ request, eager }) => {
    if (!request.startsWith(".")) return { library: request, eager };
    const stem = posix.join(posix.dirname(file), request).replace(/\.js$/, "");
    return { file: existsSync(`${SOURCE}${stem}.ts`) ? `${stem}.ts` : `${stem}.tsx`, eager };
  });
}

const files = readdirSync(SOURCE, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => /\.tsx?$/.test(file));
const graph = new Map(files.map((file) => [file, importsOf(file)]));
const folderOf = (file) => file.split("/")[0];

function librariesLoadedBy(entry) {
  const loaded = new Set([entry]);
  const libraries = new Set();
  for (const each of loaded) {
    for (const { file, library } of graph.get(each).filter(({ eager }) => eager)) {
      if (file) loaded.add(file);
      else if (!library.startsWith("node:")) libraries.add(library);
    }
  }
  return [...libraries].sort();
}

test("every folder has a place in the order", () => {
  expect([...new Set(files.map(folderOf))].sort()).toEqual([...Object.keys(MAY_IMPORT), "cli", "index.ts"].sort());
});

test.each(Object.entries(MAY_IMPORT))("%s imports only %j", (folder, allowed) => {
  const forbidden = files
    .filter((file) => folderOf(file) === folder)
    .flatMap((from) => graph.get(from).map(({ file }) => [from, file]))
    .filter(([, to]) => to && ![folder, "domain", ...allowed].includes(folderOf(to)));
  expect(forbidden).toEqual([]);
});

/** What each room of the checker may import besides itself. The files at its top join them. */
const ROOMS = {
  tree: [],
  tools: [],
  effects: ["tree", "tools"],
  languages: ["tree", "tools", "effects"],
  commands: ["tree", "tools", "effects", "languages"],
  walk: ["tree", "effects"],
  routes: ["tree", "tools", "effects", "languages", "commands", "walk"],
  documents: ["tree", "tools", "effects", "languages", "commands", "walk", "routes"],
  installs: ["tree", "effects", "walk", "routes", "documents"],
};
const importsBelow = (folder) =>
  files
    .filter((from) => from.startsWith(folder))
    .flatMap((from) => graph.get(from).flatMap(({ file }) => (file?.startsWith("manifest/") ? [[from, file]] : [])));

test.each(Object.entries(ROOMS))("the checker's %s import only %j", (room, allowed) => {
  const imports = importsBelow(`manifest/${room}/`);
  expect(imports).not.toEqual([]);
  expect(imports.filter(([, to]) => ![room, ...allowed].includes(to.split("/")[1]))).toEqual([]);
});

test("no language imports another", () => {
  const languageOf = (file) => /^manifest\/languages\/(\w+)/.exec(file)?.[1];
  const crossing = ([from, to]) => languageOf(to) && languageOf(to) !== languageOf(from);
  expect(importsBelow("manifest/languages/").filter(crossing)).toEqual([]);
});

test("no import cycle spans two folders, at any depth", () => {
  const reachedFrom = (start) => {
    const reached = new Set([start]);
    for (const each of reached) for (const { file } of graph.get(each)) if (file) reached.add(file);
    return reached;
  };
  const reach = new Map(files.map((file) => [file, reachedFrom(file)]));
  const crossings = files.flatMap((from) =>
    graph.get(from).flatMap(({ file }) => (file && posix.dirname(file) !== posix.dirname(from) ? [[from, file]] : [])),
  );
  expect(crossings.filter(([from, to]) => reach.get(to).has(from))).toEqual([]);
});

test("the checker keeps no state between analyses", () => {
  const holdsState = (file) =>
    /^(?:export )?const \w+[^=\n]* = new Weak(?:Map|Set)/m.test(readFileSync(SOURCE + file, "utf8"));
  expect(files.filter((file) => folderOf(file) === "manifest" && holdsState(file))).toEqual([]);
});

test("the checker cannot run code or use the network", () => {
  const used = files
    .filter((file) => ["manifest", "checker", "artifact"].includes(folderOf(file)))
    .flatMap((file) => graph.get(file));
  expect(used.filter(({ library }) => /^(node:)?(child_process|vm|net|https?|dns|undici)$/.test(library))).toEqual([]);
});

test("importing the library loads no server, database or model runtime", () => {
  expect(
    librariesLoadedBy("index.ts").filter((name) =>
      /hono|kysely|sqlite|^pg|pino|genai|onnx|huggingface|undici/.test(name),
    ),
  ).toEqual([]);
});

test("the command line imports no library until a command runs", () => {
  expect(librariesLoadedBy("cli/main.ts")).toEqual([]);
});
