import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { archiveOf, FILES, FINDINGS, findingIdsOf, linksOf, sampleRun, textOf } from "../../pages/sample.js";
import { reportOf } from "../../support/triage.js";
import { repeated } from "../sample.js";
import { openSite } from "./site.js";

const sum = (numbers) => numbers.reduce((total, each) => total + Number(each), 0);

test("every count equals the list that it links to", async () => {
  const site = await openSite();
  const odd = [{ ruleId: "nowhere" }, { path: "docs" }, { path: "docs/none.md" }].flatMap((each) => repeated(6, each));
  const reports = [reportOf([...FINDINGS, ...repeated(8, FINDINGS[3])]), reportOf(odd)];
  const run = await site.send(sampleRun([], { reports }));
  await site.client.reinstate(run.id, { findings: ["f3", "f8"] }, "They run.");
  await site.client.assess(run.id, { findings: ["f1", "f9"] }, "real", "They are.");

  const panel = await site.html(run.url);
  const tabs = /<nav class="tabs sticky".*?<\/nav>/.exec(panel)[0];
  expect(sum(textOf(tabs).match(/\d+/g))).toBe(run.counts.total);
  expect(await site.text(`${run.url}/findings?group=rule`)).toMatch(/9 findings 1 reinstated 1 real/);
  expect(await site.text(`${run.url}/findings?group=file`)).toContain("No file 6 findings");

  let compared = 0;
  for (const below of ["", "/findings?group=rule", "/findings?group=file", "/files?path=docs"]) {
    const links = (await site.html(run.url + below)).matchAll(
      /<a [^>]*href="[^"]*\/findings(?:\?[^"]*)?"[^>]*>.*?<\/a>( <span class="tally">\d+)?/g,
    );
    for (const [link] of links) {
      const [href] = linksOf(link);
      const count = / (\d+) /.exec(`${textOf(link)} `)?.[1];
      if (count === undefined || href.includes("group=")) continue;
      expect([href, findingIdsOf(await site.html(href)).length]).toEqual([href, Number(count)]);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(30);
});

test.each([
  "q=lib/index.js:1",
  "path=lib/index.js:1",
  "path=/lib",
  "path=+/LIB/",
  "q=/lib",
  "path=index.js:1",
  "path=LIB%5Cindex.js",
  'q="weak-hash"',
  "rule=WEAK-hash+",
])("%s finds what was meant", async (query) => {
  const site = await openSite();
  expect(findingIdsOf(await site.html(`${(await site.send()).url}/findings?${query}`))).toEqual(["f1"]);
});

test("the desk takes names in any case, and says what the chart ignores", async () => {
  const site = await openSite();
  await site.send();
  expect(await site.text("/audit?artifact=Sample+&rule=MISTAKEN")).toMatch(/chart heeds only .* 1 refusal /);
});

test.each(["notes", "reinstate", "real"])("a form for %s that is sent twice is stored once", async (act) => {
  const site = await openSite();
  const run = await site.send();
  for (const url of [`${run.urlOf("eval-use")}/acts`, `${run.url}/acts?assessment=none&rule=pipe-to-shell`]) {
    const send = () => site.post(url, { act, note: "Once.", scope: "all" });
    expect((await Promise.all([send(), send()])).map(({ status }) => status)).toEqual([303, 303]);
  }
  expect((await site.client.remarks()).items).toHaveLength(2);
});

test("a conflict keeps the note", async () => {
  const site = await openSite();
  const url = `${(await site.send()).urlOf("eval-use")}/acts`;
  await site.post(url, { act: "reinstate", note: "First." }, "admin");
  const response = await site.post(url, { act: "reinstate", note: "My <words>." });
  expect(textOf(await response.text())).toMatch(/admin has reinstated .* My <words>\. .* Save note/);
});

function uploadOf(fields, report = reportOf(FINDINGS).content) {
  const form = new FormData();
  form.append("artifact", new File([archiveOf(FILES)], "sample.tar"));
  form.append("report", new File([report], "scan"));
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

test("an upload's fields are trimmed, and its errors stand beside them in the form's words", async () => {
  const site = await openSite();
  const upload = (...parts) => site.post("/upload", uploadOf(...parts), "admin");
  const finished = (response) => site.client.waitForRun(/jobs\/([\w-]+)/.exec(response.headers.get("location"))[1]);
  const rooted = reportOf([{ path: "/repo/test/a.test.js" }]).content;
  expect(
    await finished(await upload({ name: "kept ", scanRoot: "/repo ", version: " " }, gzipSync(rooted))),
  ).toMatchObject({
    subject: { name: "kept" },
    counts: { dismissed: 1 },
  });
  for (const archive of [archiveOf(FILES), gunzipSync(archiveOf(FILES))]) {
    expect(await (await upload({ name: "kept" }, archive)).text()).toMatch(/reports: scan is an archive.*value="kept"/);
  }
  expect(await (await upload({ name: "kept", commit: "main" })).text()).toMatch(/>Commit: must be .*value="main"/);
  const failing = await upload({ name: "kept" }, "{");
  await expect(finished(failing)).rejects.toThrow();
  expect(await site.html(failing.headers.get("location"), "admin")).toMatch(/id="detail".*value="kept"/);
  expect(await site.text("/", "admin")).toMatch(/Unfinished upload .* Failed scan/);
});

test("the wrong archive is said above everything", async () => {
  const site = await openSite();
  const wrong = await site.send(sampleRun(FINDINGS, { artifact: { files: { "README.md": "" } } }));
  expect(await site.text(wrong.url)).toMatch(/Sign out Is this the right archive\? 7 of 7/);
  expect(await site.text((await site.send()).url)).not.toContain("right archive");
});

test("a selection with nothing ticked comes back with its note and the findings to tick", async () => {
  const site = await openSite();
  const url = `${(await site.send()).url}/acts?rule=eval-use`;
  const page = await (await site.post(url, { act: "real", note: "My words.", scope: "ticked" })).text();
  expect(textOf(page)).toMatch(/No finding is ticked.* My words.* All that match: 1 finding eval-use /);
  expect(page.match(/type="\w+" name="(scope|finding)" value="\w+"/g)).toEqual([
    'type="radio" name="scope" value="ticked"',
    'type="radio" name="scope" value="all"',
    'type="checkbox" name="finding" value="f3"',
  ]);
});

test.each([
  ["kept ", true],
  [" kept\r\n", true],
  ["kept 2", false],
])("whether a reinstatement under the name %j reaches an upload named kept is %s", async (name, reaches) => {
  const site = await openSite();
  const earlier = await site.send(sampleRun(FINDINGS, { subject: { name } }));
  await site.client.reinstate(earlier.id, { findings: ["f3"] }, "It runs.");
  const response = await site.post("/upload", uploadOf({ name: "kept " }), "admin");
  const { findings } = await site.client.waitForRun(/jobs\/([\w-]+)/.exec(response.headers.get("location"))[1]);
  expect(findings.filter(({ reinstated }) => reinstated).map(({ id }) => id)).toEqual(reaches ? ["f3"] : []);
  const { items } = await site.client.dismissals({ artifact: "kept", rule: "eval-use" });
  expect(items.map(({ finding }) => "reinstated" in finding)).toEqual([reaches]);
});
