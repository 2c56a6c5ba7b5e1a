import { childOf, nameOf } from "../../artifact/paths.js";
import type { Why } from "../effects/effect.js";
import type { Ledger } from "../effects/ledger.js";
import { matchGlob } from "../effects/locate.js";

/** Gradle publishes `testFixtures`. */
const TEST_SET = /^(?:test(?!Fixtures)(?![a-z])|(?:tests|it|jmh)$)|(?:Test|[-_]test)s?$/;

/** The layout that Maven and Gradle share. Plugins find their own folders beside `src/main`, and the licences. */
export function takeSourceSets(root: string, file: string, ledger: Ledger): void {
  const { tree } = ledger;
  const sources = childOf(root, "src");
  ledger.installed(childOf(sources, "main"), { rule: "src/main is compiled or packed", file });
  const why: Why = { rule: "a plugin may find it by its usual place", file };
  const others = tree.children(tree.realPath(sources) ?? sources).filter((path) => !TEST_SET.test(nameOf(path)));
  for (const path of [...others, ...matchGlob(tree, "{LICEN[CS]E,NOTICE,lombok.config}*", { from: root })])
    ledger.unknown(path, why);
}
