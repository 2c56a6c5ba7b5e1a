import { z } from "zod";
import { ROLES } from "../domain/reason.js";
import { SEVERITIES } from "../domain/severity.js";

const texts = z.array(z.string().min(1).max(1000)).max(1000);

function keyed<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  value: Value,
): z.ZodObject<Record<Key, Value>, z.core.$strict> {
  return z.strictObject(Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>);
}

const folders = keyed(["docs", "examples", "tests"], texts).describe(
  "Folder names. Packages below them are no targets, and files below them are documentation or tests.",
);
const roles = keyed(ROLES, texts).describe("Globs for the files that each reason fits, in any letter case.");
const weights = keyed(SEVERITIES, z.number().min(0).max(100)).describe(
  "What one finding takes off a composite of 100.",
);

/** A policy with nothing left to inherit. */
export const completePolicySchema = z.strictObject({
  name: z.string().min(1).max(100),
  description: z.string().max(1000).optional(),
  placeholdersInInstalledFiles: z
    .boolean()
    .describe("Whether a proven placeholder in an installed file may be dismissed."),
  folders,
  roles,
  installers: texts.describe("Globs for scripts that users run, which are never maintainer tooling."),
  coverageTokens: z
    .array(z.string().regex(/^\w{1,80}$/, "must be a secret's plain name"))
    .max(100)
    .describe("Names of secrets that only upload test coverage. A workflow may hold these and still be dismissed."),
  placeholders: texts.describe("Regular expressions, in any letter case. One must match a whole value."),
  weights,
});
export type Policy = z.infer<typeof completePolicySchema>;

/** A policy as people write it. Each list or number that it gives replaces the inherited one. */
export const policySchema = completePolicySchema
  .extend({
    $schema: z.string(),
    extends: z.string().describe('The bundled policy that supplies the rest; "default" if left out.'),
    folders: folders.partial(),
    roles: roles.partial(),
    weights: weights.partial(),
  })
  .partial();
export type PolicyInput = z.input<typeof policySchema>;
