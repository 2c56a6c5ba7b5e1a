import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { FINDINGS, sampleRun } from "../../pages/sample.js";
import { openSite } from "../../server/web/site.js";
import { scratchFolder } from "../../support/trees.js";
import { expectText, expectUsable, NARROW, openPage } from "./browser.js";

test("the command's file loads nothing, and shows everything without JavaScript", async () => {
  const file = join(scratchFolder(), "panel.html");
  const args = ["examples/reports", "--artifact", "examples/tide-mcp", "--model", "none", "--format", "html"];
  execFileSync(process.execPath, ["dist/cli/main.js", "triage", ...args, "--output", file]);
  const url = pathToFileURL(file).href;

  const scripted = await openPage({ viewport: NARROW });
  const requests = [];
  scripted.page.on("request", (request) => requests.push(request.url()));
  await scripted.page.goto(url);
  await expectUsable(scripted.page);
  expect([requests, scripted.faults]).toEqual([[url], []]);

  const { page } = await openPage({ javaScriptEnabled: false });
  await page.goto(url);
  expect(await page.getByLabel("Search findings").isVisible()).toBe(false);
  await page.getByText("code-scanner.json").click();
  await expectText(page.locator("#scanners"), /"findings"/);
});

test("the file keeps its filter in its address, and links to each finding", async () => {
  const site = await openSite();
  const run = await site.send(sampleRun([...FINDINGS, ...Array(8).fill(FINDINGS[3])]));
  const file = join(scratchFolder(), "panel.html");
  writeFileSync(file, await site.html(`${run.url}/download/html`));
  const { page, faults } = await openPage();
  const shown = () => page.locator(".finding:visible").count();

  await page.goto(pathToFileURL(file).href);
  await page.getByLabel("Outcome").selectOption("dismissed");
  await page.getByLabel("Search findings").fill("SETUP.MD pipe-to");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("status"), /^9 of 15 findings match/);
  expect(new URL(page.url()).search).toBe("?q=SETUP.MD+pipe-to&outcome=dismissed");
  await page.reload();
  expect(await shown()).toBe(9);
  expect(await page.locator("#stands").isVisible()).toBe(false);

  await page.getByLabel("Search findings").fill("key");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("status"), /^0 of 15 findings match/);
  await page.locator(".worst a").click();
  await expectText(page.locator(":target:visible"), /Runs on install/);

  for (const link of await page.locator(".matrix tbody a").all()) {
    await link.click();
    await expectText(page.getByRole("status"), new RegExp(`^${await link.innerText()} of 15 findings match`));
  }
  expect(new URL(page.url()).search).toBe("?outcome=dismissed");

  await page.goto(`${pathToFileURL(file).href}#finding-${run.findings.at(-1).id}`);
  await expectText(page.locator(":target"), /Pipes to a shell Set-up notes. Key 1/);
  expect(faults).toEqual([]);
});
