import { expect, test, vi } from "vitest";
import { forInstalls } from "../../src/index.js";
import { archiveOf } from "../pages/sample.js";
import { reportOf, voting } from "../support/triage.js";
import { allPages, FINDINGS, repeated, serviceFor, TWO_WAYS, twoWaysOf } from "./sample.js";

const RECORD = { packages: [{ registryType: "npm", identifier: "sample" }] };
const outcomesOf = ({ findings }) => findings.map(({ outcome }) => outcome);
const FOR_NPM = ["stands", "dismissed", "refused"];

function formOf(parts) {
  const form = new FormData();
  form.set("artifact", new File([archiveOf(TWO_WAYS)], "sample.tgz"));
  form.set("report", new File([reportOf(FINDINGS).content], "scan.json"));
  for (const [name, value] of parts) form.append(name, value);
  return form;
}

test.each([
  ["selectors", twoWaysOf({ installs: ["pkg:npm/sample@1.0.0"] })],
  ["a record", twoWaysOf({ serverJson: RECORD })],
  ["a record's text", twoWaysOf({ serverJson: JSON.stringify(RECORD) })],
  ["a source's own selectors", { sources: [{ ...twoWaysOf({ subject: undefined }), name: "git", installs: ["npm"] }] }],
  [
    "lines of a form",
    formOf([
      ["install", " npm:. \r\n\r\npkg:npm/sample\r\n"],
      ["perInstall", ""],
    ]),
  ],
  [
    "an uploaded record",
    formOf([
      ["install", ""],
      ["serverJson", new File([`\ufeff${JSON.stringify(RECORD)}`], "server.json")],
    ]),
  ],
])("the caller chooses by %s", async (_, body) => {
  const run = await (await (await serviceFor()).post(body)).json();
  expect(outcomesOf(run)).toEqual(FOR_NPM);
  expect(run.installs.filter(({ chosen }) => chosen)).toMatchObject([{ id: "npm:." }]);
});

test.each([
  [twoWaysOf({ installs: ["cargo"] }), /"cargo" matches no install.*npm:\./],
  [twoWaysOf({ installs: [] }), /^installs: /],
  [twoWaysOf({ serverJson: "./server.json" }), /^serverJson: not valid JSON/],
  [twoWaysOf({ serverJson: { packages: [] } }), /^serverJson: lists no packages/],
  [formOf([["perInstall", "off"]]), /^perInstall: must be true or false/],
  [
    formOf([
      ["serverJson", "{}"],
      ["serverJson", "{}"],
    ]),
    /^serverJson: was sent twice/,
  ],
])("a wrong choice is refused with its cause (%#)", async (body, detail) => {
  const response = await (await serviceFor()).post(body);
  expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
});

test("perInstall: false asks nothing about what stands", async () => {
  const classify = vi.fn(voting("test_or_fixture").classify);
  const { post } = await serviceFor({ classifier: { id: "scripted", classify } });
  for (const body of [twoWaysOf({ perInstall: false }), formOf([["perInstall", "false"]])]) {
    expect((await (await post(body)).json()).counts.stands).toBe(3);
  }
  expect(classify).not.toHaveBeenCalled();
});

test("further questions come after the summary, and their failure is marked", async () => {
  const calls = [];
  const classifier = {
    id: "scripted",
    classify: async () => calls.push("classify") && [],
    summarise: async () => calls.push("summarise") && { text: "All stands.", concern: "low" },
  };
  const { review } = await (await serviceFor({ classifier })).client.triage(twoWaysOf());
  expect(calls.slice(0, 2)).toEqual(["summarise", "classify"]);
  expect(review).toMatchObject({ summary: { text: "All stands." }, failures: [{ further: true, findings: 2 }] });
});

test("a run, its findings and its exports are read for any installs, each from its own cache entry", async () => {
  const { client } = await serviceFor();
  const run = await client.triage(twoWaysOf({}, [...FINDINGS, ...repeated(600, FINDINGS[1])]));
  for (const [install, dismissed] of [
    [["npm"], 601],
    [["npm", "plugin:."], 0],
    [["pkg:npm/sample"], 601],
  ]) {
    const view = await client.run(run.id, { install });
    const afterReview = { ...run.afterReview, dismissed, left: run.counts.total - dismissed };
    expect(view).toEqual({ ...forInstalls(run, install), afterReview });
    expect(view.counts.dismissed).toBe(dismissed);
    expect(await allPages((query) => client.findings(run.id, query), { install, limit: 400 })).toEqual(view.findings);
    expect((await client.export(run.id, "csv", { install })).split(",dismissed,")).toHaveLength(dismissed + 1);
  }
  expect(await client.run(run.id)).toEqual(run);
  expect((await client.runs()).items).toMatchObject([
    { headline: run.headline, installs: run.installs.map(({ id, counts }) => ({ id, counts })) },
  ]);
});

test("a diff for an install shows what the overall one hides", async () => {
  const { client } = await serviceFor();
  await client.triage(twoWaysOf());
  const files = { ...TWO_WAYS, "package.json": '{"name": "sample", "version": "1.0.1", "files": ["lib", "test"]}' };
  const { id } = await client.triage(twoWaysOf({ artifact: { files } }));
  expect((await client.diff(id)).changed).toEqual([]);
  expect((await client.diff(id, undefined, { install: "npm" })).changed).toMatchObject([
    { before: { outcome: "dismissed" }, after: { id: "f2", outcome: "stands" } },
  ]);
});

test("a selector that matches nothing lists the installs, also in a run without findings", async () => {
  const { client, get } = await serviceFor();
  const { id } = await client.triage(twoWaysOf({}, []));
  for (const path of ["?format=csv&", "/findings?", `/diff?from=${id}&`]) {
    const problem = await (await get(`/v1/triage/${id}${path}install=npm&install=go`)).json();
    expect(problem).toMatchObject({ status: 400, detail: expect.stringMatching(/"go" matches no install.*plugin:\./) });
  }
});

test("OpenAPI describes the choice", async () => {
  const { paths, components } = await (await (await serviceFor()).get("/openapi.json")).json();
  for (const below of ["", "/findings", "/diff"]) {
    const parameter = paths[`/v1/triage/{id}${below}`].get.parameters.find(({ name }) => name === "install");
    expect(parameter).toMatchObject({ in: "query", schema: { type: "array" } });
  }
  const fields = expect.arrayContaining(["installs", "serverJson", "perInstall"]);
  expect(Object.keys(components.schemas.TriageRequest.properties)).toEqual(fields);
});
