import { findShellReferences } from "./commands/index.js";
import { findMentions } from "./effects/unread-code.js";
import { findCReferences } from "./languages/c/index.js";
import { findGoReferences } from "./languages/go/index.js";
import { findJavaScriptReferences } from "./languages/javascript/index.js";
import { findPythonReferences } from "./languages/python/index.js";
import { findRustReferences } from "./languages/rust/index.js";
import type { ReferenceFinder } from "./routes/route.js";
import type { Script } from "./tree/language.js";

export const FINDERS: Record<Script, ReferenceFinder> = {
  javascript: findJavaScriptReferences,
  shell: findShellReferences,
  python: findPythonReferences,
  rust: findRustReferences,
  go: findGoReferences,
  c: findCReferences,
  other: findMentions,
};
