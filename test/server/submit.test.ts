import { describe, expect, test, vi } from "vitest";
import { tarOf } from "../support/archives.js";
import { writeTree } from "../support/trees.js";
import { PACKAGE, reportOf, voting } from "../support/triage.js";
import { FINDINGS, repeated, requestOf, serviceFor } from "./sample.js";

const archiveOf = (files, top = "") => tarOf(Object.entries(files).map(([path, text]) => ({ path: top + path, text })));
const ARCHIVE = new File([archiveOf(PACKAGE)], "sample.tar.gz");
const PUBLISHED = new File([archiveOf({ ...PACKAGE, padding: "0".repeat(5000) }, "package/")], "sample-1.0.0.tgz");
const REPORT = new File([reportOf(FINDINGS).content], "report.json");

function formOf(...parts) {
  const form = new FormData();
  for (const [name, value] of parts) form.append(name, value);
  return form;
}

async function problemOf(pending) {
  const response = await pending;
  expect(response.headers.get("content-type")).toBe("application/problem+json");
  const problem = await response.json();
  expect(problem.status).toBe(response.status);
  return `${problem.status} ${problem.code}: ${problem.detail}`;
}

test("a run is answered with 201 and its place, and a job with 202", async () => {
  const { post } = await serviceFor();
  const run = await post(requestOf());
  expect([run.status, run.headers.get("location")]).toEqual([201, `/v1/triage/${(await run.json()).id}`]);
  const job = await post(requestOf(), { prefer: "wait=5, respond-async" });
  expect([job.status, job.headers.get("location")]).toEqual([202, `/v1/jobs/${(await job.json()).id}`]);
});

test("multipart takes archives and plain fields, and ignores a browser's empty inputs", async () => {
  const { post } = await serviceFor();
  const form = formOf(
    ["artifact", ARCHIVE],
    ["report", REPORT],
    ["published", new File([], "")],
    ["policy", ""],
    ["name", "sample"],
    ["version", "1.0.0"],
    ["route", "npm"],
  );
  expect(await (await post(form)).json()).toMatchObject({
    subject: { name: "sample", version: "1.0.0" },
    counts: { stands: 1, dismissed: 1, refused: 1 },
    sources: [{ settings: { routes: ["npm"], published: 0, reports: [{ name: "report.json" }] } }],
  });
});

test("each source gets its own files, and a published archive adds to what is installed", async () => {
  const { client } = await serviceFor();
  const files = {
    "artifact:git": ARCHIVE,
    "report:git": REPORT,
    "report:npm": [REPORT, REPORT],
    "published:npm": PUBLISHED,
  };
  const run = await client.triage(
    { sources: [{ name: "git" }, { name: "npm", artifact: { files: PACKAGE } }] },
    { files },
  );
  expect(run.sources).toMatchObject([{ counts: { total: 3, dismissed: 1 } }, { counts: { total: 6, stands: 6 } }]);
  expect((await client.reports(run.id)).map(({ source }) => source)).toEqual(["git", "npm", "npm"]);
});

test("a multipart retry is the same request, though its boundary is new", async () => {
  const { post } = await serviceFor();
  const send = (name) =>
    post(formOf(["artifact", ARCHIVE], ["report", REPORT], ["name", name]), { "idempotency-key": "k" });
  const [first, second] = [await send("sample"), await send("sample")];
  expect([first, second].map(({ headers }) => headers.get("idempotent-replayed"))).toEqual(["false", "true"]);
  expect(await second.json()).toEqual(await first.json());
  expect((await send("other")).status).toBe(409);
});

test("a file named __proto__ is a file", async () => {
  const { post } = await serviceFor();
  const body = JSON.stringify(requestOf([{ path: "__proto__" }])).replace('"README.md"', '"__proto__"');
  expect((await (await post(body)).json()).findings[0].files).toEqual(["__proto__"]);
});

describe.each([{}, { prefer: "respond-async" }])("with the headers %j", (headers) => {
  test("nothing names a path or URL on the server", async () => {
    const { post, client } = await serviceFor();
    const folder = writeTree({ ...PACKAGE, "policy.json": "{}" });
    const source = { name: "one", artifact: { files: PACKAGE }, reports: [] };
    const bodies = [
      requestOf([], { artifact: folder }),
      requestOf([], { artifact: "http://127.0.0.1/sample.tgz" }),
      requestOf([], { artifact: { files: PACKAGE, archive: folder } }),
      requestOf([], { published: folder }),
      requestOf([], { published: [folder] }),
      requestOf([], { reports: [{ path: folder }] }),
      requestOf([], { policy: { placeholdersInInstalledFiles: true } }),
      requestOf([], { sendSnippets: true }),
      { sources: [{ ...source, artifact: folder }] },
      { sources: [{ ...source, published: folder }] },
      formOf(["artifact", folder], ["report", REPORT]),
      formOf(["artifact", ARCHIVE], ["report", REPORT], ["published", folder]),
      formOf(["request", JSON.stringify({ artifact: folder })], ["report", REPORT]),
    ];
    for (const body of bodies) expect(await problemOf(post(body, headers))).toMatch(/^400 invalid_input/);
    for (const policy of [`${folder}/policy.json`, "../policies/default", "placeholders", "__proto__"]) {
      expect(await problemOf(post(requestOf([], { policy }), headers))).toMatch(
        /^422 invalid_policy.*installed: default$/,
      );
    }
    expect((await client.runs()).items).toEqual([]);
  });

  test("a malformed request is refused with its cause", async () => {
    const { post } = await serviceFor();
    const cases = [
      ["", /^400.*request: is empty/],
      ['{"reports": [', /^400.*request: is truncated/],
      ["{}\nmore", /^400.*one JSON object/],
      [new Uint8Array([0x7b, 0xff, 0x7d]), /^400.*not UTF-8/],
      [`{"subject":${"[".repeat(100_000)}`, /^422 limit_exceeded/],
      [{ reports: [] }, /^400.*artifact/],
      [{ artifact: { files: {} } }, /^400.*reports/],
      [formOf(["reports", REPORT]), /^400.*Unknown part "reports"/],
      [formOf(["artifact", ARCHIVE], ["artifact", ARCHIVE]), /^400.*artifact: was sent twice/],
      [formOf(["report:npm", REPORT]), /^400.*no such source/],
    ];
    for (const [body, problem] of cases) expect(await problemOf(post(body, headers))).toMatch(problem);
    expect(await problemOf(post("--", { ...headers, "content-type": "multipart/form-data" }))).toMatch(
      /^400.*multipart/,
    );
    expect(await problemOf(post("a=b", { ...headers, "content-type": "text/plain" }))).toMatch(/^415/);
  });

  test("a body past the limit is refused before it is read", async () => {
    const { post } = await serviceFor({ limits: { bodyBytes: 2500 } });
    const pull = vi.fn((stream) => stream.enqueue(new Uint8Array(1000)));
    const endless = () => new ReadableStream({ pull }, { highWaterMark: 0 });
    expect(await problemOf(post(endless(), { ...headers, "content-length": "2501" }))).toMatch(/^413.*2500 bytes/);
    expect(pull).not.toHaveBeenCalled();
    expect(await problemOf(post(endless(), headers))).toMatch(/^413/);
    expect(pull).toHaveBeenCalledTimes(3);
  });
});

test("a request may name a policy that the operator installed, also for a job", async () => {
  const { client } = await serviceFor({ policies: ["placeholders"] });
  const request = requestOf(FINDINGS, { policy: "placeholders" });
  expect((await client.triage(request)).review.policy).toBe("placeholders");
  expect((await client.waitForRun((await client.enqueue(request)).id)).review.policy).toBe("placeholders");
});

test.each([
  [{ files: 4 }, requestOf()],
  [
    { unpackedBytes: 50_000 },
    formOf(["artifact", ARCHIVE], ["report", REPORT], ...Array(64).fill(["published", PUBLISHED])),
  ],
  [{ findings: 10 }, requestOf(repeated(11, FINDINGS[0]))],
  [{ nesting: 5 }, requestOf([], { artifact: { files: { "a/b/c/d/e/f/g": "" } } })],
  [
    { unpackedBytes: 50_000 },
    formOf(["artifact", new File([archiveOf({ big: "0".repeat(99_000) })], "a.tgz")], ["report", REPORT]),
  ],
])("past the limit %j the answer is 422", async (limits, body) => {
  expect(await problemOf((await serviceFor({ limits })).post(body))).toMatch(/^422 limit_exceeded/);
});

test.each([
  ["artifact: is missing. Upload it", formOf(["report", REPORT])],
  ["report: is missing. Upload it", formOf(["artifact", ARCHIVE])],
  ["artifact:npm: is missing. Upload it", formOf(["request", '{"sources":[{"name":"npm"}]}'], ["report:npm", REPORT])],
  ["name: is needed with a version", formOf(["artifact", ARCHIVE], ["report", REPORT], ["version", "1.0.0"])],
])("an incomplete form is told %j", async (detail, body) => {
  const response = await (await serviceFor()).post(body);
  expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringContaining(detail) });
});

test("an unchanged rescan asks nothing, and no other artifact or token shares its answers", async () => {
  const classify = vi.fn(voting("test_or_fixture").classify);
  const { client, clientWith, tokens } = await serviceFor({ classifier: { id: "counted", classify } });
  const first = await client.triage(requestOf());
  expect(await client.triage(requestOf())).toMatchObject({ findings: first.findings, review: { calls: 0, cached: 2 } });
  await client.triage(requestOf(FINDINGS, { subject: { name: "other" } }));
  await client.triage(requestOf(FINDINGS, { artifact: { files: { ...PACKAGE, "lib/more.js": "" } } }));
  await clientWith(tokens.submit).triage(requestOf());
  expect(classify).toHaveBeenCalledTimes(4);
});
