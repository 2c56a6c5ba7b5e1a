import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, it } from "vitest";
import { z } from "zod";
import policy from "../../policies/default.json" with { type: "json" };
import { resultSchema } from "../../src/domain/result.js";
import { policySchema } from "../../src/policy/schema.js";
import { reportSchema } from "../../src/reports/readers/twokey.js";
import { build } from "../reports/samples.js";
import { everyFate } from "./result.js";

// As inputs, the schemas allow the fields that a later version adds.
const SCHEMAS = [
  ["result", resultSchema, everyFate],
  ["report", reportSchema, () => build.twokey({})],
  ["policy", policySchema, () => policy],
];

it.each(SCHEMAS)("ships the current %s schema (vitest -u writes it)", async (name, zodSchema, example) => {
  const schema = z.toJSONSchema(zodSchema.meta({ title: `twokey ${name}` }), { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../../schemas/${name}.schema.json`);
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(schema);
  expect(validate(await example())).toBe(true);
  expect(validate({ name: 1, findings: 1 })).toBe(false);
});
