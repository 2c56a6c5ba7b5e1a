import { sha256 } from "../store/columns.js";
import type { Store } from "../store/store.js";
import { findToken } from "../store/tokens.js";
import type { Caller, Scope } from "../store/views.js";
import type { ServiceConfig } from "./config.js";
import { Problem } from "./problem.js";
import { rateLimiter } from "./rate-limit.js";
import type { Access } from "./service.js";

/** Stored names are in lower case, so this one is never taken. */
const ENVIRONMENT: Caller = { name: "TWOKEY_TOKEN", scopes: ["admin"] };

/** `adminToken` is never stored, so that changing or unsetting it ends the old one. */
export function createAccess(
  store: Store,
  config: Pick<ServiceConfig, "public" | "limits">,
  adminToken: string | undefined,
): Access {
  const adminHash = adminToken && sha256(adminToken);
  const { requestsPerMinute } = config.limits;
  const secondsToWait = rateLimiter(requestsPerMinute, store.clock);
  const may: Access["may"] = (caller, scope) => (scope === "read" && config.public) || holds(caller, scope);
  return {
    // Comparing hashes leaks nothing of the token through timing.
    authenticate: async (token) => (sha256(token) === adminHash ? ENVIRONMENT : findToken(store, token)),
    may,
    admit(caller, scope, address) {
      const wait = secondsToWait(caller ? `token ${caller.name}` : `address ${address}`);
      if (wait > 0) {
        const detail = `The limit is ${requestsPerMinute} requests a minute. Try again in ${wait} s.`;
        throw new Problem(429, "rate_limited", detail, { "retry-after": String(wait) });
      }
      if (!may(caller, scope)) demand(caller, scope);
    },
  };
}

export function holds(caller: Caller | undefined, scope: Scope): boolean {
  return (caller?.scopes ?? []).some(
    (held) => held === scope || held === "admin" || (held === "review" && scope === "read"),
  );
}

/** Needs a token with the scope, whether or not reads are public. */
export function demand(caller: Caller | undefined, scope: Scope): Caller {
  if (caller === undefined) throw unauthorized("This needs a token.");
  if (!holds(caller, scope))
    throw new Problem(403, "forbidden", `The token "${caller.name}" lacks the scope ${scope}.`);
  return caller;
}

export function unauthorized(detail: string): Problem {
  return new Problem(401, "unauthorized", detail, { "www-authenticate": "Bearer" });
}
