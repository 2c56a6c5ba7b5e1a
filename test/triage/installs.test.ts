import { describe, expect, test } from "vitest";
import { packageKey, packageUrlOf } from "../../src/domain/package-url.js";
import { EXPORTS } from "../../src/export/formats.js";
import { manifestText } from "../../src/export/manifest-text.js";
import { forInstalls, installManifest, triage } from "../../src/index.js";
import { selectInstalls } from "../../src/manifest/installs/selectors.js";
import { renderStandalonePanel } from "../../src/pages/standalone.js";
import { diffRuns } from "../../src/triage/diff.js";
import { examine } from "../../src/triage/examine.js";
import { replay } from "../../src/triage/replay.js";
import { tarOf } from "../support/archives.js";
import { PACKAGE, reportOf, verdictOf, voting } from "../support/triage.js";
import { MONOREPO, recording } from "./monorepo.js";

const EXTENSION = { ...PACKAGE, "gemini-extension.json": '{"name":"sample","version":"1.0.0"}' };
const inputOf = (files, paths, more = {}) => ({
  artifact: { files },
  reports: [reportOf(paths.map((path) => ({ path, severity: "critical" })))],
  classifier: recording(),
  ...more,
});
const usual = (more) => inputOf(EXTENSION, ["lib/index.js", "test/a.test.js", "docs/setup.md"], more);

describe("package URLs", () => {
  test.each([
    ["npm", "@scope/a", "pkg:npm/%40scope/a"],
    ["python", "Sample_.Server", "pkg:pypi/sample-server"],
    ["cargo", "my_crate", "pkg:cargo/my_crate"],
    ["go", "example.com/a/b/v2", "pkg:golang/example.com/a/b/v2"],
    ["maven", "org.example:core", "pkg:maven/org.example/core"],
    ["nuget", "Sample.Core", "pkg:nuget/Sample.Core"],
    ["docker", "registry.example:5000/a/b:1.0", "pkg:oci/b?repository_url=registry.example%3A5000%2Fa%2Fb"],
    ["docker", undefined, undefined],
    ["maven", "no-group", undefined],
    ["skill", "greet", undefined],
  ])("%s %s is %s", (route, name, purl) => {
    expect(packageUrlOf({ route, name })).toBe(purl);
  });

  test.each([
    ["pkg:pypi/Sample_Server@1.0", "pkg:pypi/sample-server"],
    ["pkg:docker/a/b@1.0", "pkg:oci/b?repository_url=example.com/a/b"],
    ["pkg:golang/example.com/Owner/b@v1.2.0", "pkg:golang/example.com/owner/b"],
  ])("%s names the same package as %s", (typed, listed) => {
    expect(packageKey(typed)).toBe(packageKey(listed));
  });
});

describe("selectors", () => {
  const installs = [
    { id: "npm:a", route: "npm", root: "a", name: "@scope/a" },
    { id: "go:.#x", route: "go", root: ".", name: "x" },
    { id: "go:.#y", route: "go", root: ".", name: "y" },
    { id: "docker:.", route: "docker", root: ".", name: "example.com/o/server" },
    { id: "docker:dev", route: "docker", root: "dev" },
  ].map((install) => ({ ...install, purl: packageUrlOf(install) }));

  test.each([
    [" npm : ./a/ ", [0]],
    ["NPM", [0]],
    ["pkg:npm/@scope/a", [0]],
    [" pkg:npm/@scope/a@^1.0.0?x=y#lib ", [0]],
    ["pkg:npm/%40scope/a@1.0.0", [0]],
    ["go:.", [1, 2]],
    ["go:.#y", [2]],
    ["pkg:docker/o/server@2", [3]],
    ["pkg:oci/other", [3, 4]],
  ])("%j takes %j", (selector, taken) => {
    expect(selectInstalls(installs, [selector])).toEqual(taken);
  });

  test.each(["", "npm:", "npm:b", "python", "pkg:npm/a", "pkg:", "pkg:npm/%zz"])("%j is refused", (selector) => {
    expect(() => selectInstalls(installs, ["npm", selector])).toThrow(
      "The installs are npm:a (pkg:npm/%40scope/a), go",
    );
  });

  test("routes narrow what selectors leave", async () => {
    const artifact = { files: MONOREPO };
    const { installs } = await installManifest(artifact, { installs: ["pkg:npm/b", "skill"], routes: ["npm"] });
    expect(installs.filter(({ chosen }) => chosen).map(({ id }) => id)).toEqual(["npm:packages/b"]);
    await expect(installManifest(artifact, { installs: ["skill"], routes: ["npm"] })).rejects.toThrow("leave none");
  });
});

describe("serverJson", () => {
  const record = { packages: [{ registryType: "npm", identifier: "sample", version: "2.0.0" }] };

  test.each([
    ["a record", record],
    ["an answer of the registry", { server: record }],
    ["text with a byte order mark", `\ufeff${JSON.stringify(record)}`],
    ["an earlier spelling", { packages: [{ registry_name: "npm", name: "sample" }] }],
  ])("as %s", async (_, serverJson) => {
    const { counts, sources } = await triage(usual({ serverJson }));
    expect([counts.dismissed, sources[0].settings.installs]).toEqual([2, ["pkg:npm/sample"]]);
  });

  test.each([
    [{ remotes: [] }, "lists no packages"],
    [{ packages: [{ registryType: "npm" }] }, "packages.0: needs"],
    [{ packages: [{ registryType: "pypi", identifier: "sample" }] }, '"pkg:pypi/sample" matches no install'],
  ])("%j is refused", async (serverJson, message) => {
    await expect(triage(usual({ serverJson }))).rejects.toThrow(message);
  });
});

describe("further questions", () => {
  const paths = ["docs/guide.md", "packages/b/test/b.test.js", "packages/a/lib/index.js"];
  const input = (more) => inputOf(MONOREPO, paths, { installs: ["docker"], ...more });

  test("come last, and leave out what no install could dismiss", async () => {
    const given = input();
    const { findings } = await triage(given);
    expect(given.classifier.calls).toEqual([[paths[1]], [paths[0]]]);
    expect(findings.map(verdictOf)).toEqual(["stands:installed", "dismissed", "stands:elsewhere"]);
  });

  test.each([
    [{ budget: { calls: 1 } }, "not_reviewed:budget_exhausted"],
    [{ perInstall: false }, "not_reviewed:no_model"],
  ])("with %j, leave a view %s", async (more, verdict) => {
    const result = await triage(input(more));
    expect(result.counts).toMatchObject({ dismissed: 1, notReviewed: 0 });
    expect(verdictOf(forInstalls(result, ["npm"]).findings[0])).toBe(verdict);
  });

  test("have their failures marked", async () => {
    const { review, counts } = await triage(usual({ classifier: { id: "silent", classify: async () => [] } }));
    expect([counts.stands, review.failures.map(({ further }) => further)]).toEqual([3, [true]]);
  });
});

test("a README denies a script its role only for the installs that hold that README", async () => {
  const result = await triage(inputOf(MONOREPO, ["packages/a/scripts/tidy.sh"]));
  const under = (selector) => verdictOf(forInstalls(result, [selector]).findings[0]);
  expect([under("pkg:npm/b"), under("pkg:npm/@scope/a") === "dismissed"]).toEqual(["dismissed", false]);
});

test("one stored survey serves every choice, and no other policy", async () => {
  const kept = new Map();
  const manifests = { recall: async (key) => kept.get(key), remember: (key, survey) => kept.set(key, survey) };
  for (const choice of [{}, { installs: ["npm"] }, { routes: ["plugin"] }]) await examine(usual(choice), { manifests });
  expect(kept.size).toBe(1);
  await examine(usual({ policy: "placeholders" }), { manifests });
  expect(kept.size).toBe(2);
});

test("a view leaves alone a source in which it chooses nothing", async () => {
  const { artifact, reports } = usual();
  const skill = { files: { "SKILL.md": MONOREPO["skills/greet/SKILL.md"], "test/a.test.js": "" } };
  const sources = [
    { name: "skill", artifact: skill, reports },
    { name: "repository", artifact, reports },
  ];
  const result = await triage({ sources, classifier: recording() });
  const view = forInstalls(result, ["npm"]);
  expect([view.sources[0], view.sources[1].counts.dismissed]).toEqual([result.sources[0], 2]);
  expect(await replay(view, { sources })).toEqual([]);
});

test("a result without installs has no view", async () => {
  const { installs: _, proofs: __, headline: ___, ...released } = await triage(usual());
  expect(() => forInstalls(released, ["npm"])).toThrow("an earlier release made it");
  for (const { render } of Object.values(EXPORTS)) expect(render(released)).toContain("R1");
});

test.each([
  ["test/data.bin", "\0\0\0\u0001", "is a binary or an archive"],
  [".github/workflows/r.yml", "on: push\njobs:\n  a:\n    steps:\n      - run: npm publish\n", "builds or publishes"],
  ["scripts/install.sh", "echo set up\n", "is an installer"],
  ["other/a.js", "", "has no role under the policy"],
])("%s, which only another install holds, says why no reason fits", async (path, content, cause) => {
  const result = await triage(inputOf({ ...EXTENSION, [path]: content }, [path], { installs: ["npm"] }));
  expect(verdictOf(result.findings[0])).toBe("stands:elsewhere");
  expect(EXPORTS.text.render(result)).toContain(`no reason fits: ${path} ${cause}`);
});

test("a Go library is not called a binary", async () => {
  const files = { "go.mod": "module example.com/a\n", "a.go": "package a\n" };
  expect(manifestText(await installManifest({ files }))).toMatch(/go:\. +Go module/);
});

describe("the headline", () => {
  test("names the install that is the whole tree, and a better one", async () => {
    expect((await triage(usual())).headline).toMatchObject({
      why: expect.stringMatching(
        /^The Gemini extension is the whole repository \(gemini-extension.json.*\)\. For the npm package, 2 of these are dismissed\.$/,
      ),
      suggested: { id: "npm:." },
      criticals: { inside: 3, outside: 0 },
    });
  });

  test("has nothing to explain where much is dismissed", async () => {
    const { headline } = await triage(usual({ installs: ["npm"] }));
    expect(headline).toMatchObject({ why: null, criticals: { inside: 1, outside: 2 } });
  });

  test("names the place of a doubt, and the archive that would settle it", async () => {
    const manifest = '{"name":"a","version":"1.0.0","files":["lib"],"scripts":{"prepack":"mystery"}}';
    const input = inputOf({ ...PACKAGE, "package.json": manifest }, ["test/a.test.js"]);
    const { headline } = await triage(input);
    expect(headline.why).toMatch(/\(package\.json:1\); .*its published archive would settle it\.$/);
    const published = {
      archive: tarOf([{ path: "package/package.json", content: manifest.replace("1.0.0", "2.0.0") }]),
    };
    expect((await triage({ ...input, published })).headline.why).toContain("the source's name and version");
  });

  test.each([
    [undefined, "no model was asked"],
    [voting(null), "the model named no reason that fits"],
  ])("blames no install for what the model left", async (classifier, cause) => {
    expect((await triage(inputOf(PACKAGE, ["test/a.test.js"], { classifier }))).headline.why).toContain(cause);
  });
});

test("an install's command stays text in every view", async () => {
  const command = "npx sample <img src=x> \u001b[2J \u202e [a](b) a|b";
  const artifact = { files: { ...PACKAGE, "README.md": `# sample\n\n\`\`\`sh\n${command}\n\`\`\`\n` } };
  const result = await triage({ artifact, reports: [] });
  const [text, markdown] = [EXPORTS.text.render(result), EXPORTS.markdown.render(result)];
  const panel = renderStandalonePanel({ result, manifests: {}, reports: [] });
  for (const view of [text, markdown, panel, manifestText(await installManifest(artifact))]) {
    expect(view).toContain("npx sample");
    expect(["\u001b", "\u202e"].filter((control) => view.includes(control))).toEqual([]);
  }
  expect(markdown).toMatch(/\| `npx sample <img src=x> [^`|]*\[a\]\(b\) a(\\\|b)?` \|/);
  expect(panel).toContain("npx sample &lt;img src=x&gt;");
});

describe("dismissals for one install", () => {
  test("open the text and the Markdown, and are in the CSV and the SARIF", async () => {
    const result = await triage(usual());
    expect(EXPORTS.text.render(result)).toMatch(/npm package +npm:\. +1 +1 +2\n.*whole repository.*3 findings/s);
    expect(EXPORTS.markdown.render(result)).toMatch(/`npm package` \| `npm:\.` \|.*\| 1 \| 1 \| 0 \| 2 \|/);
    expect(
      EXPORTS.csv
        .render(result)
        .split("\r\n")
        .slice(0, 3)
        .map((row) => row.split(",").at(-5)),
    ).toEqual(["dismissed_for", "", "npm:."]);
    const [, inTest] = JSON.parse(EXPORTS.sarif.render(result)).runs[0].results;
    expect([inTest.suppressions, inTest.properties.twokey.dismissedFor]).toEqual([undefined, ["npm:."]]);
  });

  const shipsDocs = { files: { ...EXTENSION, "package.json": '{"name":"sample","files":["lib","docs"]}' } };

  test("are replayed", async () => {
    const { artifact, reports } = usual();
    const stored = await triage(usual());
    expect(await replay(stored, { artifact, reports })).toEqual([]);
    expect(await replay(forInstalls(stored, ["npm"]), { artifact, reports })).toEqual([]);
    expect(await replay(stored, { artifact: shipsDocs, reports })).toMatchObject([
      { id: "install npm:." },
      { id: "f3", stored: "dismissed for npm:.", replayed: "dismissed for no install" },
    ]);
  });

  test("are replayed with the figures that a registry shows", async () => {
    const { artifact, reports } = usual();
    const edited = structuredClone(await triage(usual()));
    edited.headline.criticals.inside = 0;
    edited.installs[0].findings.inside = 0;
    expect(await replay(edited, { artifact, reports })).toMatchObject([
      { id: "headline", stored: expect.stringMatching(/^criticals .*0 inside/) },
      { id: "install npm:.", replayed: expect.stringMatching(/^findings .*1 inside/) },
    ]);
  });

  test.each(["text", "markdown"])("are called narrowed once in the %s", async (format) => {
    const output = EXPORTS[format].render(await triage(usual({ installs: ["npm"] })));
    expect(output.match(/narrowed/g)).toHaveLength(1);
    expect(output).toContain("2 dismissals hold for this narrowed choice");
  });

  test("are compared", async () => {
    const [before, after] = [await triage(usual()), await triage(usual({ artifact: shipsDocs }))];
    const { fingerprint } = before.findings[2];
    expect(diffRuns(before, before).installs).toEqual([]);
    expect(diffRuns(before, after)).toMatchObject({
      changed: [],
      installs: [{ id: "npm:.", nowDismissed: [], noLongerDismissed: [fingerprint] }],
    });
    expect(diffRuns(after, before).installs[0].nowDismissed).toEqual([fingerprint]);
  });
});
