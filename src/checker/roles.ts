import { ROLES, type Role } from "../domain/reason.js";
import { type Matcher, matchGlobs } from "../policy/matchers.js";
import type { Policy } from "../policy/schema.js";

/** What a policy says of a file from its path alone, and of a secret from its name. */
export interface PathRules {
  rolesOf(path: string): Role[];
  /** Whether it is configuration or tooling. */
  readonly isUpkeep: Matcher;
  readonly isInstaller: Matcher;
  readonly isCoverageToken: Matcher;
}

const compiled = new WeakMap<Policy, PathRules>();

export function pathRulesOf(policy: Policy): PathRules {
  let rules = compiled.get(policy);
  if (rules === undefined) {
    const { docs, examples, tests } = policy.folders;
    const folders: Partial<Record<Role, string[]>> = {
      documentation_or_example: [...docs, ...examples],
      test_or_fixture: tests,
    };
    const matchers = ROLES.map((role) => {
      const below = (folders[role] ?? []).map((name) => `**/${name}/**`);
      return { role, matches: matchGlobs([...below, ...policy.roles[role]]) };
    });
    const coverageTokens = new Set(policy.coverageTokens.map((name) => name.toUpperCase()));
    rules = {
      rolesOf: (path) => matchers.filter(({ matches }) => matches(path)).map(({ role }) => role),
      isUpkeep: matchGlobs([...policy.roles.ci_or_editor_config, ...policy.roles.maintainer_tooling]),
      isInstaller: matchGlobs(policy.installers),
      isCoverageToken: (name) => coverageTokens.has(name.toUpperCase()),
    };
    compiled.set(policy, rules);
  }
  return rules;
}
