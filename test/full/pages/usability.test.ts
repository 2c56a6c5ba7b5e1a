import { expect, test } from "vitest";
import { FINDINGS, hostile, hostileModel, hostileRun, sampleRun } from "../../pages/sample.js";
import { reportOf } from "../../support/triage.js";
import { expectText, expectUsable, NARROW, openPage, signIn, startSite, WIDE } from "./browser.js";

const TRUST_REPORT = {
  content: JSON.stringify({
    tool: { name: "mcptrustchecker" },
    findings: [{ ruleId: "long-".repeat(60), severity: "odd", title: "unbroken".repeat(100) }],
    score: { score: 91, vector: [{ label: "wide reach", level: "high", appliedPenalty: 9 }] },
    toxicFlows: [{ description: "Mail can run a command.", untrustedInput: ["inbox"], externalSink: ["run"] }],
  }),
};

test.each([
  ["wide and light", { viewport: WIDE, colorScheme: "light" }],
  ["narrow and dark", { viewport: NARROW, colorScheme: "dark" }],
])("every page fits and passes axe-core when %s", async (_, options) => {
  const site = await startSite();
  const { page, faults } = await openPage(options);
  await page.goto(site.origin);
  await expectUsable(page);
  await signIn(page, site.tokens.admin);
  await expectUsable(page);

  const { artifact, subject } = sampleRun();
  const first = await site.send(sampleRun([FINDINGS[0]]));
  const sources = [
    { name: "github", artifact, reports: [reportOf(FINDINGS), TRUST_REPORT], scan: { expectedScanners: ["trivy"] } },
    { name: "npm", artifact, reports: [reportOf([])] },
  ];
  const run = await site.send({ subject, sources });
  await site.post(`${run.urlOf("eval-use")}/reinstate`, { note: "It runs in CI." });
  await site.post(`${run.urlOf("mistaken")}/notes`, { note: "Rightly refused." });
  const below = [
    "",
    "/embed",
    "/findings",
    "/findings?group=file",
    "/files?path=docs",
    "/lists/targets?source=npm",
    "/reports/0",
    "/history",
    `/diff/${first.id}`,
  ];
  for (const url of ["/", "/audit", "/missing", run.urlOf("pipe-to-shell"), ...below.map((path) => run.url + path)]) {
    await page.goto(site.origin + url);
    await expectUsable(page);
  }
  const background = await page.evaluate("getComputedStyle(document.body).backgroundColor");
  expect(Number(/\d+/.exec(background)) < 128).toBe(options.colorScheme === "dark");
  expect(faults).toEqual([]);
});

test("markup and overrides show as text, and such a name still works as a filter", async () => {
  const site = await startSite({ classifier: hostileModel });
  const run = await site.send(hostileRun());
  await site.post(`${run.urlOf("mistaken")}/notes`, { note: hostile("note") });
  const { page, faults } = await openPage();
  await page.goto(site.origin + run.urlOf("mistaken"));
  await signIn(page, site.tokens.review);
  await page.getByText("What the scanner quoted").click();
  for (const where of ["path", "message", "snippet", "note"]) {
    await expectText(page.getByRole("main"), `${where}"'><img src=x id=injected>⟨U+202E⟩gpj.exe`);
  }
  await page.goto(site.origin + run.url);
  expect(await page.locator("#injected").count()).toBe(0);
  await page.getByLabel("Scanner").selectOption({ index: 1 });
  await page.getByRole("button", { name: "Search" }).click();
  await expectText(page.locator(".card-head").first(), /^2 of 2 findings Clear filters/);
  expect(faults).toEqual([]);
});
