import type { Why } from "../../../effects/effect.js";
import { whyAside } from "../../../tree/side-folders.js";
import { parseRequirement } from "../requirements.js";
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

/** Dependencies that are only known once the build is read, too late to make targets of the projects that they name. */
export function doubtRequirements(wheel: Wheel, lines: readonly string[], why: Why): void {
  for (const { name, path } of lines.map((line) => parseRequirement(line, wheel.root, why))) {
    for (const place of path === undefined ? wheel.projects.named(name) : [path]) {
      const counted = wheel.projects.has(place) && !whyAside(wheel.ledger.folders, place, true);
      if (!counted && place !== wheel.root) wheel.ledger.unknown(place, why);
    }
  }
}

/** Files that a setting reads, which may list requirements. */
export function shipListFiles(wheel: Wheel, files: readonly string[], why: Why): void {
  wheel.ship(files, why);
  if (!/require|dependencies/.test(why.rule)) return;
  for (const path of files.flatMap((file) => wheel.paths(file)))
    doubtRequirements(wheel, wheel.tree.text(path)?.split("\n") ?? [], why);
}
