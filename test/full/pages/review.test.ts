import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createClassifier } from "../../../src/classifier/create-classifier.js";
import { FINDINGS, sampleRun } from "../../pages/sample.js";
import { repeated } from "../../server/sample.js";
import { startLoopbackModel } from "../../support/loopback-model.mjs";
import { startPostgres } from "../../support/postgres.mjs";
import { reportOf } from "../../support/triage.js";
import { expectText, expectUsable, NARROW, openPage, signIn, startSite } from "./browser.js";

const postgres = await startPostgres();
afterAll(postgres.remove);

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const follow = (within, name) => within.getByRole("link", { name }).first().click();

describe.each([
  ["SQLite", () => ":memory:", {}],
  ["PostgreSQL", postgres.newDatabase, { viewport: NARROW, colorScheme: "dark" }],
])("on %s", (_, newDatabase, look) => {
  test("a reviewer brings a run with two sources to zero, and its rescan shows only what is new", async () => {
    const site = await startSite({ db: await newDatabase() });
    const { artifact } = sampleRun();
    const send = (...more) =>
      site.send({
        subject: { name: "sample", repository: "git+https://example.org/o/sample.git", commit: "abcdef0" },
        sources: [
          { name: "github", artifact, reports: [reportOf([...FINDINGS, ...repeated(5, FINDINGS[3]), ...more])] },
          { name: "npm", artifact, reports: [reportOf([FINDINGS[0]])] },
        ],
      });
    const run = await send();
    const { page, faults } = await openPage(look);
    const main = page.getByRole("main");
    const selection = page.locator(".selection");
    const review = async (form, button) => {
      await form.getByText(/^Review (several|these|this)/).click();
      await form.getByLabel("Your note").fill("Looked at it.");
      await press(form, button);
    };
    await page.goto(site.origin + run.url);
    await signIn(page, site.tokens.review);
    for (const key of ["Tab", "Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    await expectText(page.locator(":focus"), /install-hook/);

    await page.goto(`${site.origin}${run.url}/findings?group=rule&rule=PIPE-to-shell`);
    await page.keyboard.press("j");
    await review(page.locator(".members > .card-foot"), "Reinstate");
    await expectText(main, /Saved for 6 findings.* 6 findings Reinstated/);
    await page.getByLabel("Group by").selectOption("");
    await press(page, "Apply");
    await review(selection, "Real");
    expect(
      await selection
        .locator(":invalid[name=scope]")
        .first()
        .evaluate((box) => box.validationMessage),
    ).toMatch(/is ticked/);
    await selection.getByText(/^Review several/).click();
    for (const id of ["f4", "f8"]) await page.getByLabel(`Tick pipe-to-shell ${id}`).check();
    await review(selection, "Withdraw the reinstatement");
    await expectText(main, /Saved for 2 findings/);
    await expectUsable(page);
    await page.getByLabel("Severity").selectOption("low");
    await press(page, "Apply");
    await expectText(main, /No finding matches/);
    await page.goBack();
    expect(await page.getByLabel("Severity").inputValue()).toBe("");

    await page.goto(`${site.origin}${run.urlOf("install-hook")}?outcome=stands`);
    await page.keyboard.press("j");
    await expectText(page.locator("mark"), "module.exports = 1;");
    expect(await page.getByRole("link", { name: "Open in the repository" }).getAttribute("href")).toBe(
      "https://example.org/o/sample/blob/abcdef0/lib/index.js#L1",
    );
    await page.getByLabel("Your note").fill("The maintainer objects.");
    await page.context().clearCookies();
    await press(page, "Appealed");
    await expectText(main, /sign-in has lapsed/);
    await expectUsable(page);
    await page.getByLabel("Token", { exact: true }).fill(site.tokens.review);
    await page.getByRole("button", { name: "Appealed" }).dblclick();
    await expectText(main, /Appealed, assessed by review .* The maintainer objects/);

    await follow(page, "Inbox");
    await expectText(main, /1 appeal, 1 critical/);
    await expectUsable(page);
    await page.goto(`${site.origin}${run.url}/findings?outcome=left`);
    await selection.getByLabel("All that match").evaluate((radio) => radio.click());
    await review(selection, "Accepted risk");
    await expectText(main, /Saved for 10 findings.* No finding matches/);

    await page.goto(site.origin + (await send({ ruleId: "fresh", path: "lib/index.js" })).url);
    await expectText(page.locator(".verdict"), /Flagged .* Left to look at 1 of 14/);
    await follow(page, "What changed");
    await expectText(main, /New 1 Changed 0 Gone 0/);
    await page.goto(`${site.origin}/audit/remarks`);
    await expectText(main, /Accepted risk .* Appealed .* withdrawn .* Reinstated pipe-to-shell/);
    await expectUsable(page);
    expect([(await site.client.remarks()).items.length, faults]).toEqual([4, []]);
  });

  test("an auditor sees a hosted model's summary and failure, marks a sample and verifies", async () => {
    const model = await startLoopbackModel();
    onTestFinished(model.close);
    const classifier = await createClassifier("openai:scripted", { baseUrl: model.flags[3] });
    const site = await startSite({ db: await newDatabase(), classifier });
    const run = await site.send(sampleRun(FINDINGS.slice(0, 4)));
    const { page, faults } = await openPage(look);
    const main = page.getByRole("main");
    await page.goto(site.origin + run.url);
    await signIn(page, site.tokens.review);
    await expectText(main, /The model's summary Some findings remain/);
    model.status = 401;
    await page.goto(site.origin + (await site.send(sampleRun(FINDINGS, { subject: { name: "other" } }))).url);
    await expectText(main, /were not reviewed.* The model failed/);
    await expectUsable(page);

    await follow(page, "Audit");
    await follow(page, "Samples");
    await press(page, "Draw a sample");
    await press(page.locator("#item-1"), "Rightly dismissed");
    await expectText(page.locator("#rate"), /1 of 2 marked, 0 wrong .* At most 50%/);
    await press(page.locator("#item-2"), "Wrongly dismissed");
    await expectText(page.locator("#rate"), /2 of 2 marked, 1 wrong Estimated rate 50%/);
    await expectUsable(page);
    await Promise.all([page.waitForEvent("download"), follow(page, "Download for twokey eval")]);
    await follow(page, "Samples");
    await expectText(main, /2 of 2 dismissals, spread over rules and artifacts/);
    await expectUsable(page);

    await follow(page, "Decisions");
    await press(page, "Verify every record");
    await follow(page, "← The auditor's desk");
    await expectText(main, /review verified 9 records and found no fault/);
    expect(faults).toEqual([]);
  });
});
