import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { archiveOf } from "../../pages/sample.js";
import { FINDINGS, TWO_WAYS, twoWaysOf } from "../../server/sample.js";
import { scratchFolder } from "../../support/trees.js";
import { reportOf } from "../../support/triage.js";
import { expectText, expectUsable, NARROW, openPage, signIn, startSite } from "./browser.js";

const PLACES = {
  "the panel": async (site, run) => site.origin + run.url,
  "the embedded panel": async (site, run) => `${site.origin}${run.url}/embed`,
  async "the one file"(site, run) {
    const file = join(scratchFolder(), "panel.html");
    writeFileSync(file, await site.html(`${run.url}/download/html`));
    return pathToFileURL(file).href;
  },
};

test.each(Object.entries(PLACES))("%s switches between installs by a link", async (_, addressOf) => {
  const site = await startSite({ public: true });
  const address = await addressOf(site, await site.send(twoWaysOf()));
  const { page, faults } = await openPage({ viewport: NARROW });
  const verdict = page.locator(".verdict");

  await page.goto(address);
  await expectText(page.locator("#installs"), /The Gemini extension is the whole repository/);
  await expectText(verdict, /Left to look at 3 of 3/);
  await page.getByRole("link", { name: "npm package" }).click();
  await expectText(verdict, /Left to look at 1 of 3/);
  expect(page.url()).toBe(`${address}?install=npm%3A.`);
  await expectText(page.locator("#dismissed"), /EVAL/);
  await expectUsable(page);

  await page.getByRole("link", { name: "Back to the overall verdict" }).click();
  await expectText(verdict, /Left to look at 3 of 3/);
  expect([await page.locator("#dismissed").count(), faults]).toEqual([0, []]);
});

test.each(["the panel", "the one file"])("a search in %s keeps the install", async (place) => {
  const site = await startSite({ public: true });
  const { page } = await openPage();
  await page.goto(`${await PLACES[place](site, await site.send(twoWaysOf()))}?install=npm:.`);
  await page.getByLabel("Outcome").selectOption("dismissed");
  await page.getByRole("button", { name: "Search" }).click();
  await page.waitForURL(/outcome=dismissed/);
  await page.reload();
  await expectText(page.locator("main"), /2 of 3 findings/);
});

test("the upload form chooses installs", async () => {
  const site = await startSite();
  const { page } = await openPage();
  await page.goto(site.origin);
  await signIn(page, site.tokens.admin);
  const upload = (label, name, data) =>
    page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(data) });
  await upload("Scanners' reports", "scan.json", reportOf(FINDINGS).content);
  await upload("Archive of the artifact", "sample.tgz", archiveOf(TWO_WAYS));
  await page.getByLabel("Installs that count").fill("pkg:npm/sample\n");
  await page.getByRole("button", { name: "Upload and triage" }).click();
  await expectText(page.locator("#installs"), /The verdict below is for the npm package/);
});
