import { TwokeyError } from "../../domain/errors.js";
import type { Policy } from "../../policy/schema.js";
import { readRequest } from "./read-request.js";
import type { Host } from "./tasks.js";

/** The installed policies, the default first. */
export type Policies = readonly [Policy, ...Policy[]];

/** Refuses a malformed request, and tells what any other is. */
export async function inspect(policies: Policies, host: Host): Promise<{ requestDigest: string; policy: Policy }> {
  const { digest, policy } = await readRequest(await host.upload(), (fields) => host.typed(fields));
  return { requestDigest: digest, policy: choosePolicy(policies, policy) };
}

export function choosePolicy(policies: Policies, name = policies[0].name): Policy {
  const policy = policies.find((each) => each.name === name);
  if (policy) return policy;
  const installed = policies.map((each) => each.name).join(", ");
  throw new TwokeyError(
    "invalid_policy",
    `policy: ${JSON.stringify(name.slice(0, 100))} is not among those installed: ${installed}`,
  );
}
