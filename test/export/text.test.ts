import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { EXPORTS } from "../../src/export/formats.js";
import { build } from "../reports/samples.js";
import { everyFate, resultOf, saying } from "./result.js";

it.each(["text", "markdown"])("%s tells every fate, in a person's order", async (format) => {
  const output = EXPORTS[format].render(await everyFate());
  const inOrder = [
    /flagged/i,
    /9 findings: 3 stand, 1 upheld, 3 dismissed, 1 refused, 1 not reviewed/,
    /1 dismissal holds for this narrowed choice/,
    /1 of 2 scanners examined this package/,
    /trivy`?: no report/,
    /concern high, on the review's own scale, which is not the badge/,
    /Reinstated \(1\).*back.*reinstated by kim at 2026-01-02: It runs in CI/s,
    /Standing \(3\).*grave.*lib\/a.js:3.*lib\/a.js:9.*mild/s,
    /Upheld \(1\).*kept/s,
    /Dismissed as test_or_fixture \(2\).*narrow/s,
    /Refused for reason_mismatch \(1\).*misnamed.*model: test_or_fixture; checker: /s,
    /Not reviewed for model_invalid_answer \(1\).*alone would turn its key for 1 of them/s,
  ].map((pattern) => output.search(pattern));
  expect(inOrder).not.toContain(-1);
  expect(inOrder).toEqual(inOrder.toSorted((a, b) => a - b));
});

it("only adds colour when asked", async () => {
  const result = await everyFate();
  const coloured = EXPORTS.text.render(result, { colour: true });
  expect(coloured).toContain("\x1b[");
  expect(stripVTControlCharacters(coloured)).toBe(EXPORTS.text.render(result));
});

it("groups by rule, and counts what it leaves out", async () => {
  const findings = Array.from({ length: 360 }, (_, index) => ({ ruleId: `R${index % 12}`, line: index + 1 }));
  const output = EXPORTS.text.render(await resultOf([build.twokey(...findings)]));
  expect(output).toContain("R0 ×30");
  expect(output).toContain("test/a.py:1, test/a.py:13, test/a.py:25 and 27 more");
  expect(output).toContain("and 60 more findings");
  expect(output.split("\n").length).toBeLessThan(40);
});

it.each(Object.keys(EXPORTS))("%s lets no control character through", async (format) => {
  const output = EXPORTS[format].render(await saying("a\x1b]8;;x\x07\x9b2J\rb\u202ec\u2066\0"));
  expect(output.replaceAll("\r\n", "\n")).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
  expect(output).toMatch(/\\u\{?202e/);
});

it("lets no text start a line of its own", async () => {
  expect(EXPORTS.text.render(await saying("x\nCLEAN\u2028CLEAN"))).not.toMatch(/^CLEAN/m);
});

it("writes JSON that parses to the result", async () => {
  const result = await saying("\u202e\x9b🙂");
  expect(JSON.parse(EXPORTS.json.render(result))).toEqual(result);
});
