import type { Why } from "../../../route.js";
import type { Wheel } from "../wheel.js";
import type { Layout } from "./layout.js";

/** `attr: package.module.NAME`. */
export function importAttribute(layout: Layout, reference: string, why: Why): void {
  const parts = reference.trim().split(".");
  const attribute = parts.pop() as string;
  layout.imports.push({ name: parts.join(".") || "__init__", attribute, why });
}

/** A `cmdclass` entry, `package.module.Class`. */
export function importClass(layout: Layout, reference: string, why: Why): void {
  layout.imports.push({ name: reference.trim().replace(/[.:][^.:]*$/, ""), why });
}

/** Options of build commands can name anything, such as a `build_lib` whose files all ship. */
export function doubtCommandOptions(wheel: Wheel, values: readonly string[], why: Why): void {
  const words = values
    .flatMap((value) => [value, ...value.split(/[\s:;,=]+/)])
    .map((word) => word.replace(/^-(I|L|include)/, ""));
  for (const path of words.flatMap((word) => wheel.paths(word)))
    if (path !== wheel.root) wheel.ledger.unknown(path, why);
  if (words.includes(".") && /build[-_](lib|purelib|platlib)|distutils$/.test(why.rule)) wheel.giveUp(why.rule, why);
}
