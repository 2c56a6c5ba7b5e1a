import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { archiveOf, FILES, FINDINGS, sampleRun } from "../../pages/sample.js";
import { reportOf } from "../../support/triage.js";
import { expectText, openPage, serve, signIn, startSite } from "./browser.js";

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

async function upload(page, report = reportOf(FINDINGS).content) {
  const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  await page.getByLabel("Scanners' reports").setInputFiles(file("scan.json", report));
  await page.getByLabel("Archive of the artifact").setInputFiles(file("sample.tgz", archiveOf(FILES)));
  await page.getByLabel("Name", { exact: true }).fill("uploaded");
  await page.getByRole("button", { name: "Upload and triage" }).click();
}

test("a reviewer reads the panel, searches, reinstates and compares, without JavaScript", async () => {
  const site = await startSite();
  await site.send(sampleRun([FINDINGS[0]]));
  const run = await site.send();
  const { page } = await openPage({ javaScriptEnabled: false });
  const main = page.getByRole("main");

  await page.goto(site.origin + run.url);
  await signIn(page, site.tokens.review);
  await expectText(page.locator(".verdict"), /Flagged .* did not move .* 1 in installed files .* 5 of 7 findings/);

  await page.locator("#stands .finding > summary").first().click();
  await expectText(page.locator("#stands"), /Key 1 · Model .* Not asked .* Key 2 · Checker .* package.json:8/);
  const [model, checker] = await Promise.all([0, 1].map((n) => page.locator("#stands .key").nth(n).boundingBox()));
  expect([checker.y, checker.x > model.x + model.width]).toEqual([model.y, true]);

  await page.getByLabel("Search findings").fill("eval");
  await page.getByLabel("Outcome").selectOption("dismissed");
  await page.getByRole("button", { name: "Search" }).click();
  await expectText(main, /1 of 7 findings/);
  expect(page.url()).toContain("/findings?q=eval&outcome=dismissed");

  await page.locator(".finding > summary").click();
  await page.getByText("Review this finding").click();
  await page.locator(".finding").getByLabel("Your note").fill("Our CI runs this test.");
  await page.getByRole("button", { name: "Reinstate" }).click();
  await expectText(main, /Reinstated by review .* Our CI runs this test/);
  expect(page.url()).toMatch(/findings\?q=eval.*#finding-f3$/);

  await page.getByRole("link", { name: "← sample 1.0.0" }).click();
  await expectText(page.locator(".verdict"), /Flagged .* 6 of 7 findings/);
  await page.getByText("Download", { exact: true }).click();
  expect(JSON.parse(await download(page, "JSON")).counts).toEqual(run.counts);
  await page.getByRole("link", { name: "Diff" }).click();
  await expectText(main, /Before Clean .* After Flagged .* New 6 Changed 0 Gone 0/);

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  expect((await page.goto(site.origin + run.url)).status()).toBe(401);
});

test("a finding opens by keyboard alone, and scripts cannot read the cookie", async () => {
  const site = await startSite();
  const { page } = await openPage();
  await page.goto(site.origin + (await site.send()).url);
  await signIn(page, site.tokens.read);
  expect(await page.evaluate("document.cookie")).toBe("");
  const focused = () => page.evaluate("document.querySelector(':focus')?.innerText ?? ''");
  const tabTo = async (text) => {
    for (let presses = 0; presses < 80 && !text.test(await focused()); presses++) await page.keyboard.press("Tab");
    expect(await page.evaluate("getComputedStyle(document.activeElement).outlineStyle")).toBe("solid");
    await page.keyboard.press("Enter");
  };
  await page.keyboard.press("Tab");
  expect(await focused()).toBe("Skip to the content");
  await tabTo(/^Refused 1$/);
  await page.waitForURL(/#refused$/);
  await tabTo(/mistaken/);
  await expectText(page.locator("#refused"), /The path says so. Key 2 · Checker Refused/);
});

test("an auditor filters refusals, notes one, samples dismissals and verifies the chain, without JavaScript", async () => {
  const site = await startSite();
  await site.send();
  await site.send(sampleRun([{ ruleId: "lost", path: "docs/none.md" }], { subject: { name: "other" } }));
  const { page } = await openPage({ javaScriptEnabled: false });
  const decisions = page.locator("#decisions");

  await page.goto(`${site.origin}/audit`);
  await signIn(page, site.tokens.review);
  await expectText(decisions, /2 refusals/);
  await page.getByLabel("Checker's code").selectOption("reason_mismatch");
  await page.getByRole("button", { name: "Apply" }).click();
  await expectText(decisions, /1 refusal .* Key 1 · Model Turned Test or fixture .* Key 2 · Checker Refused/);

  await page.getByText("Review this finding").click();
  await page.getByLabel("Your note").fill("A FAQ is no test.");
  await page.getByRole("button", { name: "Save note" }).click();
  await expectText(page.locator("article:target"), /Note by review .* A FAQ is no test./);
  expect(await download(page, "Download CSV")).toContain("A FAQ is no test.");

  await page.getByRole("link", { name: "Dismissals" }).click();
  await expectText(decisions, /2 dismissals/);
  await page.getByRole("button", { name: "Draw a sample" }).click();
  await expectText(page.getByRole("main"), /2 of 2 dismissals/);
  await page.getByRole("link", { name: "Decisions" }).click();
  await page.getByRole("button", { name: "Verify every record" }).click();
  await expectText(page.getByRole("main"), /Every record holds/);
});

test.each([true, false])("an upload leads to its panel when JavaScript is %s", async (javaScriptEnabled) => {
  const site = await startSite({ worker: false });
  const { page, faults } = await openPage({ javaScriptEnabled });
  await page.goto(site.origin);
  await signIn(page, site.tokens.admin);
  await upload(page);
  await page.getByText("Triage is under way").waitFor();
  site.worker.start();
  await page.getByRole("heading", { name: "uploaded" }).waitFor();
  await expectText(page.locator(".verdict"), /5 of 7 findings/);
  expect(faults).toEqual([]);
});

test("an upload shows its progress, and a refusal leaves the form filled in", async () => {
  const site = await startSite({ policies: ["placeholders"] });
  const { page } = await openPage();
  await page.goto(site.origin);
  await signIn(page, site.tokens.admin);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: 300_000,
  });
  await page.getByLabel("Version").fill("1".repeat(201));
  await upload(page, reportOf(FINDINGS).content.padEnd(1_000_000));
  await expectText(page.getByRole("status"), /Uploading, \d\d?%/);
  await expectText(page.getByRole("status"), /Version: takes at most 200/);
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("uploaded");
  expect(await page.getByRole("button", { name: "Upload and triage" }).isEnabled()).toBe(true);
});

test("a listed origin embeds the panel and the badge; another cannot frame it or post a form", async () => {
  let markup = "";
  const host = new Hono().get("/", (c) => c.html(markup));
  const [listed, other] = [await serve(host), await serve(host)];
  const site = await startSite({ public: true, embedOrigins: [listed] });
  const run = await site.send();
  markup = `<iframe src="${site.origin}${run.url}/embed"></iframe><img src="${site.origin}/badge.svg?artifact=sample">
    <form method="post" action="${site.origin}${run.urlOf("eval-use")}/reinstate"><button name="note" value="No.">Send</button></form>`;
  const { page, faults } = await openPage();

  await page.goto(listed);
  await expectText(page.frameLocator("iframe").locator(".verdict"), /Flagged/);
  expect(await page.locator("img").evaluate((image) => image.naturalHeight)).toBe(20);
  expect(faults).toEqual([]);

  await page.goto(`${site.origin}/sign-in`);
  await signIn(page, site.tokens.review);
  await page.goto(other);
  await expect.poll(() => faults.join(), { timeout: 30_000 }).toContain("frame-ancestors");
  await page.getByRole("button", { name: "Send" }).click();
  await expectText(page.locator("#detail"), /not sent from one of this server's pages/);
  expect(await site.text(run.url)).not.toContain("Reinstated by");
});
