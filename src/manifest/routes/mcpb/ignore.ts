import { childOf, relativeTo } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { compileGitignore, type IgnoreMatch, type IgnoreMatcher } from "../../tree/glob/gitignore.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";

/** What `mcpb pack` ignores before it reads .mcpbignore, which can bring any of them back. */
const BUILT_IN = `
  *.d.ts *.log *.map *.mcpb *.tsbuildinfo .DS_Store Thumbs.db .env* .git .gitignore .mcpbignore
  .babelrc .editorconfig .eslintignore .eslintrc .nycrc .prettierignore .prettierrc tsconfig.json
  .npm .npmrc .pnp.* .yarn .yarnrc node_modules/.bin node_modules/.cache package-lock.json yarn.lock
  npm-debug.log* yarn-debug.log* yarn-error.log*`
  .trim()
  .split(/\s+/);

/** Gives the rule that keeps a file out of the bundle. Only the root's ignore file counts, in any letter case. */
export function bundleFilter(tree: Tree, root: string): (path: string) => Step | undefined {
  const file = childOf(root, ".mcpbignore");
  const steps = new Map<IgnoreMatch, Step>();
  let matcher: IgnoreMatcher | undefined;
  const compile = (): IgnoreMatcher => {
    const lines = tree
      .textIfAny(file)
      .split("\n")
      .map((line) => line.trim());
    return compileGitignore([...BUILT_IN, ...lines], { ignoreCase: true });
  };
  const stepOf = ({ pattern, line = 0 }: IgnoreMatch): Step =>
    line > BUILT_IN.length
      ? { rule: `ignores ${pattern}`, file, line: line - BUILT_IN.length }
      : { rule: `mcpb pack ignores ${pattern}` };

  return (path) => {
    matcher ??= compile();
    const match = matcher(relativeTo(root, path));
    return match?.ignored ? remember(steps, match, () => stepOf(match)) : undefined;
  };
}
