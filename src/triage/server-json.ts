import { z } from "zod";
import { describeIssues, TwokeyError } from "../domain/errors.js";
import { packageUrl } from "../domain/package-url.js";
import { parseSettingsFile } from "../policy/parse-settings-file.js";

/** An MCP registry record: parsed, or as its text or bytes. */
export type ServerJson = object | string;

const text = z.string().trim().min(1).optional();
// Earlier versions of the registry's schema had the other spellings.
const packageSchema = z.object({
  registryType: text,
  registry_type: text,
  registry_name: text,
  identifier: text,
  name: text,
});
const serverSchema = z.object({ packages: z.array(packageSchema).nullish() });
/** The registry's API wraps a record in `server`. */
const recordSchema = serverSchema.extend({ server: serverSchema.optional() });

/** The selectors of the record's packages. */
export function selectorsOf(given: ServerJson, label = "serverJson"): string[] {
  const invalid = (message: string): TwokeyError => new TwokeyError("invalid_input", `${label}: ${message}`);
  const isRaw = typeof given === "string" || given instanceof Uint8Array;
  const parsed = recordSchema.safeParse(
    isRaw ? parseSettingsFile(Buffer.from(given as Uint8Array), label, "invalid_input") : given,
  );
  if (!parsed.success) throw invalid(describeIssues(parsed.error.issues));
  const packages = (parsed.data.server ?? parsed.data).packages ?? [];
  if (packages.length === 0) throw invalid("lists no packages, so it chooses no install");
  return packages.map((entry, at) => {
    const type = (entry.registryType ?? entry.registry_type ?? entry.registry_name)?.toLowerCase();
    const name = entry.identifier ?? entry.name;
    if (type === undefined || name === undefined) throw invalid(`packages.${at}: needs registryType and identifier`);
    // A bundle is named by the address of its download, which the tree does not give.
    const selector = type === "mcpb" ? type : packageUrl(type === "docker" ? "oci" : type, name);
    if (selector === undefined) throw invalid(`packages.${at}: ${JSON.stringify(name)} is no name of type ${type}`);
    return selector;
  });
}
