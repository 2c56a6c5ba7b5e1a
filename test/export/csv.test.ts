import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { renderCsv, toCsv } from "../../src/export/csv.js";
import { everyFate } from "./result.js";

it("has a row for each finding", async () => {
  const rows = parse(renderCsv(await everyFate()), { columns: true });
  expect(rows).toHaveLength(9);
  expect(rows[1]).toMatchObject({
    rule: "grave",
    severity: "critical",
    outcome: "stands",
    code: "installed",
    line: "3",
  });
  expect(rows[5]).toMatchObject({ outcome: "dismissed", reason: "test_or_fixture", narrowed: "true" });
  expect(rows[6]).toMatchObject({ reinstated_by: "kim", reinstated_note: "It runs in CI" });
});

it.each([
  ['a, "b"\nc', 'a, "b"\nc'],
  ["a-b = c", "a-b = c"],
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["  ＝1", "'  ＝1"],
  ["\t=1", "\t'=1"],
  ["a;=1", "a;'=1"],
  [-1, "-1"],
  [null, ""],
])("writes %j so that it reads %j", (cell, expected) => {
  expect(parse(toCsv([[cell, "next"]]))).toEqual([[expected, "next"]]);
});
