import type { Script } from "../language.js";
import type { ReferenceFinder } from "../route.js";
import { findCReferences } from "./c/index.js";
import { findGoReferences } from "./go/index.js";
import { findJavaScriptReferences } from "./javascript/index.js";
import { findMentions } from "./mentions.js";
import { findPythonReferences } from "./python/index.js";
import { findRustReferences } from "./rust/index.js";
import { findShellReferences } from "./shell/index.js";

export const FINDERS: Record<Script, ReferenceFinder> = {
  javascript: findJavaScriptReferences,
  shell: findShellReferences,
  python: findPythonReferences,
  rust: findRustReferences,
  go: findGoReferences,
  c: findCReferences,
  other: findMentions,
};
