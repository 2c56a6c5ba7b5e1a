import { expect, it } from "vitest";
import { judge } from "../../../src/classifier/embedded/judge.js";

it.each([
  [{}, "test_or_fixture"],
  [{ inRole: 0.59 }, null],
  [{ harmless: 0.59 }, null],
  [{ placeholder: 0.7 }, "test_or_fixture"],
  [{ placeholder: 0.95 }, "placeholder_value"],
  [{ placeholder: 0.7, inRole: 0.1 }, "placeholder_value"],
  [{ placeholder: 0.5, inRole: 0.1 }, null],
  [{ placeholder: 0.95, harmless: 0.2 }, null],
])("at a threshold of 0.6, reads %j as %s", (changes, reason) => {
  const reading = { role: "test_or_fixture", inRole: 0.9, harmless: 0.9, placeholder: 0, ...changes };
  expect(judge(reading, 0.6).reason).toBe(reason);
});
