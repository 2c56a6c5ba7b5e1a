import { z } from "zod";

/** The reasons that describe a kind of file. */
export const ROLES = [
  "documentation_or_example",
  "test_or_fixture",
  "agent_instruction_file",
  "ci_or_editor_config",
  "maintainer_tooling",
] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.infer<typeof roleSchema>;

export const REASONS = [...ROLES, "placeholder_value"] as const;
export const reasonSchema = z.enum(REASONS);
export type Reason = z.infer<typeof reasonSchema>;

export const REASON_MEANINGS: Readonly<Record<Reason, string>> = {
  documentation_or_example: "The match is in documentation or sample code.",
  test_or_fixture: "The match is in a test, benchmark or fixture.",
  agent_instruction_file: "The match is in instructions for a coding agent that works on the repository.",
  ci_or_editor_config: "The match is in build, CI or editor configuration.",
  maintainer_tooling: "The match is in a release or maintenance script.",
  placeholder_value: "The match is a stand-in such as YOUR_API_KEY.",
};
