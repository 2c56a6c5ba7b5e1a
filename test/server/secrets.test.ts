import { expect, test, vi } from "vitest";
import { installManifest } from "../../src/index.js";
import { DOWNLOAD_FORMATS } from "../../src/server/download.js";
import { PACKAGE, reportOf, voting } from "../support/triage.js";
import { FINDINGS, requestOf, serviceFor } from "./sample.js";

const TOKEN = ["ghp", "Zk3vQ8mW1xT7bN4cR9yL2dH6sJ0fA5gPeUiO"].join("_");
/** Nothing about it looks like a secret, so only the report that names it can tell. */
const PASSWORD = "tide-pool-77";
const NAMING = reportOf([{ ...FINDINGS[0], ruleId: "B105", message: `Possible hardcoded password: '${PASSWORD}'` }]);
const QUOTING = reportOf([{ ...FINDINGS[1], message: `Connects with ${PASSWORD}`, snippet: `connect(${PASSWORD})` }]);

const viewsOf = (id) => [
  ...DOWNLOAD_FORMATS.map((format) => `/v1/triage/${id}?format=${format}`),
  ...["findings", "manifests", `diff?from=${id}`].map((below) => `/v1/triage/${id}/${below}`),
  ...[
    "",
    "/embed",
    "/findings",
    "/findings/f2",
    "/files?path=test",
    "/reports/0",
    "/reports/0/masked",
    "/download/html",
  ].map((below) => `/triage/${id}${below}`),
  ...["refusals", "dismissals"].flatMap((list) =>
    ["", "?format=csv", "?sample=5"].map((query) => `/v1/${list}${query}`),
  ),
  ...["refused", "dismissed"].flatMap((outcome) => [
    `/audit?outcome=${outcome}`,
    `/audit/decisions.csv?outcome=${outcome}`,
  ]),
];

/** The views that show the text. */
async function showing(get, id, text) {
  const found = [];
  for (const path of viewsOf(id)) {
    const response = await get(path);
    expect([path, response.status]).toEqual([path, 200]);
    if ((await response.text()).includes(text)) found.push(path);
  }
  return found;
}

test.each([
  ["one source", { reports: [QUOTING, NAMING] }],
  [
    "two sources",
    {
      artifact: undefined,
      reports: undefined,
      sources: [QUOTING, NAMING].map((report, index) => ({
        name: `s${index}`,
        artifact: { files: PACKAGE },
        reports: [report],
      })),
    },
  ],
])("with %s, a secret that one report names is masked in the other, in questions and in notes", async (_, more) => {
  const classify = vi.fn(voting("test_or_fixture").classify);
  const { client, get } = await serviceFor({ classifier: { id: "watched", classify } });
  const run = await client.triage(requestOf([], more));
  expect(run.findings[0].message).toBe("Connects with [masked]");
  expect(JSON.stringify(classify.mock.calls)).toContain("Connects with [masked]");
  expect((await client.annotate(run.id, "f1", `Is ${PASSWORD} or ${TOKEN} live?`)).note).toBe(
    "Is [masked] or [masked] live?",
  );
  expect(await showing(get, run.id, PASSWORD)).toEqual([]);
});

test.each([
  ["its own report", (naming, others) => [reportOf([naming, ...others])]],
  ["another report", (naming, others) => [reportOf(others), reportOf([naming])]],
])("a random secret that %s names is masked in paths, URIs and keys, and changes no outcome", async (_, reportsOf) => {
  const classify = vi.fn(voting("test_or_fixture").classify);
  const { client, get } = await serviceFor({ classifier: { id: "watched", classify } });
  const key = "q7Lm2Zx9Vb4Kt8RwX3";
  const naming = { ...FINDINGS[0], ruleId: "B105", message: `Possible hardcoded password: '${key}'` };
  const others = [
    { path: `lib/${key}.js` },
    { path: `test/${key}.js`, ruleId: `rule-${key}`, uri: `https://example.com/${key}`, seen: { [key]: 1 } },
  ];
  const artifact = { files: { ...PACKAGE, [`lib/${key}.js`]: "", [`test/${key}.js`]: "" } };
  const reports = reportsOf(naming, others).map((report) => ({ ...report, name: `${key}.json` }));
  const run = await client.triage(requestOf([], { artifact, reports }));
  expect(run.findings.filter(({ path }) => path.includes("masked"))).toMatchObject([
    { path: "lib/%5Bmasked%5D.js", outcome: "stands" },
    { path: "test/%5Bmasked%5D.js", outcome: "dismissed" },
  ]);
  expect(await showing(get, run.id, key)).toEqual([]);
  expect(JSON.stringify(classify.mock.calls)).not.toContain(key);
});

test.each([PASSWORD, "9fceb02d0ae598e95dc970b74767f19372d61af8"])("a path keeps the password %s", async (word) => {
  const { client } = await serviceFor();
  const finding = { path: `test/${word}.js`, ruleId: "B105", message: `Possible hardcoded password: '${word}'` };
  expect((await client.triage(requestOf([finding]))).findings[0]).toMatchObject({
    path: finding.path,
    message: "Possible hardcoded password: '[masked]'",
  });
});

test("a finding keeps its fingerprint whatever the other reports reveal", async () => {
  const { client } = await serviceFor();
  const [alone, beside] = await Promise.all(
    [[QUOTING], [QUOTING, NAMING]].map((reports) => client.triage(requestOf([], { reports }))),
  );
  expect(alone.findings[0].message).toContain(PASSWORD);
  expect(beside.findings[0].fingerprint).toBe(alone.findings[0].fingerprint);
});

test("a token in a file's name is masked everywhere, also on a rescan", async () => {
  const classify = vi.fn(voting("test_or_fixture").classify);
  const { client, get } = await serviceFor({ classifier: { id: "watched", classify } });
  const artifact = { files: { ...PACKAGE, [`test/${TOKEN}.js`]: "", [`docs/${TOKEN}.md`]: "" } };
  const request = requestOf([{ path: "docs" }, { path: "test" }, { path: `test/${TOKEN}.js` }], { artifact });
  for (const run of [await client.triage(request), await client.triage(request)]) {
    expect(run.findings[1]).toMatchObject({
      outcome: "dismissed",
      files: expect.arrayContaining(["test/%5Bmasked%5D.js"]),
    });
    expect(await showing(get, run.id, TOKEN)).toEqual([]);
  }
  const twice = { files: { [`${TOKEN}.js`]: "", [`./${TOKEN}.js`]: "" } };
  await expect(client.triage(requestOf([], { artifact: twice }))).rejects.toThrow('"./%5Bmasked%5D.js" appears twice');
  expect(JSON.stringify([classify.mock.calls, await installManifest(artifact)])).not.toContain(TOKEN);
});

test("an install's command is masked everywhere, of what it shows itself and of what a report names", async () => {
  const { client, get } = await serviceFor();
  const [plain, bearer] = ["hunter2-harbour", "q7Lm2Zx9Vb4Kt8Rw"];
  const command = `npx sample ${PASSWORD} ${TOKEN} --password ${plain} -H "Bearer ${bearer}"`;
  const artifact = { files: { ...PACKAGE, "README.md": `# sample\n\n\`\`\`sh\n${command}\n\`\`\`\n` } };
  const run = await client.triage(requestOf([], { artifact, reports: [QUOTING, NAMING] }));
  expect(run.installs[0].command).toBe('npx sample [masked] [masked] --password [masked] -H "Bearer [masked]"');
  for (const secret of [PASSWORD, TOKEN, plain, bearer]) expect(await showing(get, run.id, secret)).toEqual([]);
  expect((await installManifest(artifact)).installs[0].command).toBe(
    `npx sample ${PASSWORD} [masked] --password [masked] -H "Bearer [masked]"`,
  );
});

test("readers without a token see a reinstatement, but only the notes and names that are public", async () => {
  const { app, client, clientWith, get, tokens } = await serviceFor({ public: true });
  const { id } = await client.triage(requestOf());
  const reviewer = clientWith(tokens.review);
  await reviewer.reinstate(id, "f2", "Private: embargoed");
  await reviewer.annotate(id, "f3", "Private: ask legal");
  await reviewer.annotate(id, "f3", "For everyone", { public: true });

  // Those with a token come first, so that whatever is cached would be theirs.
  expect((await showing(get, id, "Private:")).length).toBeGreaterThan(10);
  expect(await showing((path) => app.request(path), id, "Private:")).toEqual([]);
  for (const outsider of [clientWith(), clientWith(tokens.submit)]) {
    const { findings } = await outsider.run(id);
    expect(findings[1].reinstated).toEqual({ by: "a reviewer", at: expect.any(String), note: "", withheld: true });
    expect(findings[2].annotations).toEqual([
      { by: "review", at: expect.any(String), note: "For everyone", public: true },
    ]);
  }
});

test("a public reinstatement is public in later runs too", async () => {
  const { client, clientWith } = await serviceFor({ public: true });
  const request = requestOf([FINDINGS[1], { ...FINDINGS[1], ruleId: "OTHER" }]);
  const { id } = await client.triage(request);
  await client.reinstate(id, "f1", "Real", { public: true });
  await client.reinstate(id, "f2", "Private");
  const { findings } = await clientWith().run((await client.triage(request)).id);
  expect(findings.map(({ reinstated }) => reinstated)).toMatchObject([
    { by: "admin", note: "Real" },
    { withheld: true },
  ]);
});

test("a token that may only submit gets no private note by naming the artifact", async () => {
  const { client, clientWith, tokens } = await serviceFor();
  await client.reinstate((await client.triage(requestOf())).id, "f2", "Private");
  const reinstatedFor = async (sender) => (await sender.triage(requestOf())).findings[1].reinstated;
  expect(await reinstatedFor(clientWith(tokens.submit))).toMatchObject({ by: "a reviewer", note: "", withheld: true });
  expect(await reinstatedFor(client)).toMatchObject({ by: "admin", note: "Private" });
});
