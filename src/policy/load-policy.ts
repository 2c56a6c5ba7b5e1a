import { hash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeIssues, messageOf, TwokeyError } from "../domain/errors.js";
import { findWeakness } from "./find-weakness.js";
import { parseSettingsFile } from "./parse-settings-file.js";
import { completePolicySchema, type Policy, type PolicyInput, policySchema } from "./schema.js";

const BUNDLED = new URL("../../policies/", import.meta.url);
const bundled = new Map<string, Policy>();
let latest: { readonly written: PolicyInput; readonly policy: Policy } | undefined;

export function bundledPolicyNames(): string[] {
  return readdirSync(BUNDLED).map((file) => basename(file, ".json"));
}

/** Takes a bundled policy's name, the path of a JSON file, or a policy. */
export function loadPolicy(policy: string | PolicyInput = "default"): Policy {
  if (typeof policy !== "string") return loadObject(policy);
  if (bundled.has(policy) || bundledPolicyNames().includes(policy)) return loadBundled(policy);
  return complete(
    parseSettingsFile(readPolicyFile(policy), policy, "invalid_policy"),
    policy,
    basename(policy, ".json"),
  );
}

export function digestPolicy(policy: Policy): string {
  return `sha256:${hash("sha256", JSON.stringify(policy))}`;
}

/** A service sends the same policy with every run, and its patterns are compiled once for each loaded object. */
function loadObject(written: PolicyInput): Policy {
  if (latest && isDeepStrictEqual(latest.written, written)) return latest.policy;
  const policy = complete(written, "policy", "custom");
  latest = { written: policySchema.parse(written), policy };
  return policy;
}

function loadBundled(name: string): Policy {
  let policy = bundled.get(name);
  if (policy === undefined) {
    const written: unknown = JSON.parse(readFileSync(new URL(`${name}.json`, BUNDLED), "utf8"));
    policy = name === "default" ? completePolicySchema.parse(written) : complete(written, name, name);
    bundled.set(name, policy);
  }
  return policy;
}

function readPolicyFile(path: string): Buffer {
  try {
    if (statSync(path).isDirectory()) throw new Error("it is a folder");
    return readFileSync(path);
  } catch (cause) {
    const why =
      (cause as NodeJS.ErrnoException).code === "ENOENT"
        ? `is neither a file nor a bundled policy (${bundledPolicyNames().join(", ")})`
        : `cannot be read (${messageOf(cause)})`;
    throw new TwokeyError("invalid_policy", `${path}: ${why}`, { cause });
  }
}

function complete(written: unknown, label: string, defaultName: string): Policy {
  const invalid = (why: string): TwokeyError => new TwokeyError("invalid_policy", `${label}: invalid policy: ${why}`);
  const parsed = policySchema.safeParse(written);
  if (!parsed.success) throw invalid(describeIssues(parsed.error.issues));
  const { $schema: _, extends: baseName = "default", ...own } = parsed.data;
  if (!bundledPolicyNames().includes(baseName))
    throw invalid(`extends is ${JSON.stringify(baseName)}, but must be one of ${bundledPolicyNames().join(", ")}`);

  const { description: _inherited, ...base } = loadBundled(baseName);
  const merged = completePolicySchema.safeParse({
    ...base,
    name: defaultName,
    ...own,
    folders: { ...base.folders, ...own.folders },
    roles: { ...base.roles, ...own.roles },
    weights: { ...base.weights, ...own.weights },
  });
  if (!merged.success) throw invalid(describeIssues(merged.error.issues));
  const weakness = findWeakness(merged.data);
  if (weakness !== undefined) throw invalid(weakness);
  return merged.data;
}
