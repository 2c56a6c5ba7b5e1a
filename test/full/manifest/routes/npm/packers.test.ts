import fc from "fast-check";
import { expect, test } from "vitest";
import { statusOf } from "../../../../support/manifest.js";
import { writeTree } from "../../../../support/trees.js";
import { ignoreFile, type Tree, trees } from "./generated-trees.js";
import { packWithRealNpm, packWithRealPnpm, packWithRealYarnBerry, packWithRealYarnClassic } from "./real-packers.js";

// For a long run: TWOKEY_TREES=2000 TWOKEY_SEED=2 npm run test:full -- routes/npm/packers
const count = Number(process.env.TWOKEY_TREES ?? 150);
const seed = Number(process.env.TWOKEY_SEED ?? 1);

function sample(numRuns: number, offset: number, extra: object = {}) {
  const named = fc.sample(trees, { numRuns, seed: seed * 100 + offset }).map(({ files, symlinks }, index): Tree => {
    const fields = { name: `t${index}`, version: "1.0.0", ...JSON.parse(files["package.json"]), ...extra };
    return { files: { ...files, "package.json": JSON.stringify(fields) }, symlinks };
  });
  return { named, names: named.map((_, index) => `t${index}`) };
}

function together(all: Tree[]): Tree {
  const gather = (key: keyof Tree) =>
    Object.fromEntries(
      all.flatMap((tree, index) => Object.entries(tree[key]).map(([path, text]) => [`t${index}/${path}`, text])),
    );
  return { files: gather("files"), symlinks: gather("symlinks") };
}

const write = ({ files, symlinks }: Tree) => writeTree(files, symlinks);
const statuses = ({ files, symlinks }: Tree, extra = {}) =>
  statusOf({
    ...files,
    ...Object.fromEntries(Object.entries(symlinks).map(([path, symlink]) => [path, { symlink }])),
    ...extra,
  });

/** Nothing shipped is outside. The counts keep a packer that listed nothing, or a checker that proves nothing, from passing. */
function expectSound(packer: string, all: Tree[], lists: string[][], status: Record<string, string>[]) {
  const faults = all.flatMap((tree, i) => {
    const shipped = lists[i].filter((path) => status[i][path] === "outside");
    return shipped.length > 0 ? { shipped, ...tree } : [];
  });
  const unlisted = status.flatMap((each, i) =>
    Object.keys(each).flatMap((path) => (lists[i].includes(path) ? [] : each[path])),
  );
  const proved = unlisted.filter((each) => each === "outside").length;
  console.log(
    `${packer}: ${all.length} trees, ${lists.flat().length} shipped, ${faults.length} faults, ${proved} of ${unlisted.length} unlisted outside`,
  );
  expect(faults.slice(0, 3)).toEqual([]);
  expect(lists.filter((list) => !list.includes("package.json"))).toEqual([]);
  expect(proved / unlisted.length).toBeGreaterThan(0.4);
}

/** The root's README and what links point at are installed by rules of their own. */
function expectNoFalseInstalled(all: Tree[], lists: string[][], status: Record<string, string>[]) {
  const faults = all.flatMap((tree, i) => {
    const extra = Object.keys(status[i]).filter(
      (path) => status[i][path] === "installed" && !lists[i].includes(path) && !/^readme/i.test(path),
    );
    return extra.length > 0 ? { extra, ...tree } : [];
  });
  expect(faults.slice(0, 3)).toEqual([]);
}

test("npm ships every installed file and no outside one", () => {
  const { named, names } = sample(count, 0);
  const lists = packWithRealNpm(write(together(named)), names);
  const status = named.map((tree) => statuses(tree));
  expectSound("npm", named, lists, status);
  expectNoFalseInstalled(named, lists, status);
});

test("pnpm ships no outside file", () => {
  const { named, names } = sample(count, 1);
  const lists = packWithRealPnpm(write(together(named)), names);
  expectSound(
    "pnpm",
    named,
    lists,
    named.map((tree) => statuses(tree)),
  );
});

test("npm ships no outside file from a workspace root", () => {
  const { named, names } = sample(Math.ceil(count / 4), 2, { workspaces: ["member"] });
  for (const { files } of named) files["member/package.json"] = '{"name":"member","files":[]}';
  const lists = packWithRealNpm(write(together(named)), names);
  expectSound(
    "npm, workspace roots",
    named,
    lists,
    named.map((tree) => statuses(tree)),
  );
});

test("npm ships no outside file from members that inherit ignore rules", () => {
  for (const [round, rules] of fc.sample(ignoreFile(), { numRuns: Math.ceil(count / 100), seed }).entries()) {
    const { named, names } = sample(25, 10 + round);
    const workspace = together(named);
    Object.assign(workspace.files, {
      "package.json": '{"private":true,"workspaces":["t*"]}',
      ".gitignore": `${rules}!*.orig\n`,
    });
    const lists = packWithRealNpm(write(workspace), names, ["--workspaces"]);
    const all = Object.entries(statuses(workspace));
    const status = names.map((name) =>
      Object.fromEntries(
        all.filter(([path]) => path.startsWith(`${name}/`)).map(([path, each]) => [path.slice(name.length + 1), each]),
      ),
    );
    expectSound("npm, members", named, lists, status);
  }
});

test("Yarn 1 ships no outside file", () => {
  const { named, names } = sample(Math.ceil(count / 8), 3);
  const lists = packWithRealYarnClassic(write(together(named)), names);
  expectSound(
    "Yarn 1",
    named,
    lists,
    named.map((tree) => statuses(tree, { "yarn.lock": "# yarn lockfile v1\n" })),
  );
});

test("Yarn 4 ships no outside file", () => {
  const { named, names } = sample(Math.ceil(count / 4), 4);
  const lists = packWithRealYarnBerry(write(together(named)), names);
  expectSound(
    "Yarn 4",
    named,
    lists,
    named.map((tree) => statuses(tree, { "yarn.lock": "__metadata:\n" })),
  );
});
