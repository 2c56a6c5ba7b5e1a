import type { Script } from "../language.js";
import type { ReferenceFinder } from "../route.js";
import { findMentions } from "./mentions.js";
import { findPythonReferences } from "./python/index.js";

export const FINDERS: Record<Script, ReferenceFinder> = {
  javascript: findMentions,
  shell: findMentions,
  python: findPythonReferences,
  rust: findMentions,
  go: findMentions,
  c: findMentions,
  other: findMentions,
};
