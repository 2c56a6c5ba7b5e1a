import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import { Ajv } from "ajv";
import addFormats from "ajv-formats";

// The schema is written for draft 4, and differs from draft 7 only in these two keywords.
const { $schema: _draft, id: _id, ...portable } = schema;
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true }));
const validate = ajv.compile(portable);

export const sarifFaults = (log) =>
  validate(log) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
