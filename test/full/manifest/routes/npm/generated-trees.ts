import fc from "fast-check";

export type Tree = { files: Record<string, string>; symlinks: Record<string, string> };

const FOLDERS = ["lib", "docs", "test", "Lib", "a", "b", ".github", "node_modules", "build", "CVS", "[id]", "readme.d"];
const NAMES = [
  ...["index.js", "a.js", "b.md", "A.JS", "a.test.js", "cli", "x y.txt", ".env", "é.js", "#a", "!b", "keep.js"],
  ...["README.md", "readme", "LICENSE", "LICENSE-MIT", "licence.txt~", "CHANGELOG.md", "copying.x", "a.orig"],
  ...[".npmrc", ".DS_Store", "._a", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "config.gypi"],
];
const WILDCARDS = ["*", "**", "*.js", "*.md", "a*", "*.{js,md}", "{lib,docs}", "?", "[ab]", "*.test.*", ".*", "+(a|b)"];

const folder = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...FOLDERS.slice(0, 5)) }, fc.constantFrom(...FOLDERS));
const name = fc.oneof(fc.constantFrom(...NAMES.slice(0, 5)), fc.constantFrom(...NAMES));
const path = fc.tuple(fc.array(folder, { maxLength: 3 }), name).map(([folders, last]) => [...folders, last].join("/"));
const mostly = <T>(usual: T, ...others: T[]) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const parents = (file: string) =>
  file
    .split("/")
    .slice(0, -1)
    .map((_, i, all) => all.slice(0, i + 1).join("/"));

/** A rule made from a path that exists, so that most rules match something. */
function rule(paths: string[], negation: fc.Arbitrary<string>) {
  const blurred = fc
    .tuple(fc.constantFrom(...paths, ...paths.flatMap(parents)), fc.nat(5), fc.nat(7), fc.constantFrom(...WILDCARDS))
    .map(([known, skipped, at, wildcard]) => {
      const segments = known.split("/").map((segment, index) => (index === at ? wildcard : segment));
      return segments.slice(skipped < segments.length ? skipped : 0).join("/");
    });
  return fc
    .tuple(negation, mostly("", "/", "./", "**/"), blurred, mostly("", "/", "/*", "/**", "/**/*", "/*.js"))
    .map((parts) => parts.join(""));
}

export const ignoreFile = (paths: string[] = ["lib/a.js", "docs/b.md", "test/a/index.js"]) =>
  fc
    .tuple(fc.array(rule(paths, mostly("", "!", "!", "!", "# ", " ")), { maxLength: 5 }), mostly("\n", "\r\n"))
    .map(([lines, end]) => lines.join(end) + end);

export const trees: fc.Arbitrary<Tree> = fc
  .uniqueArray(path, { minLength: 6, maxLength: 24, size: "max" })
  .chain((paths) => {
    const folders = ["", "", "", ...paths.flatMap(parents).map((each) => `${each}/`)];
    const entry = fc.tuple(mostly("", "./"), fc.constantFrom(...paths)).map((parts) => parts.join(""));
    const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
      fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, arbitrary);
    return fc
      .record({
        fields: fc.record({
          files: fc.option(fc.array(rule(paths, mostly("", "!")), { maxLength: 5 }), { nil: undefined, freq: 2 }),
          main: rarely(entry),
          browser: rarely(entry),
          bin: rarely(fc.oneof(entry, fc.record({ one: entry, two: entry }))),
          directories: rarely(fc.record({ bin: folder })),
        }),
        ignores: fc.array(
          fc.tuple(fc.constantFrom(...folders), fc.constantFrom(".npmignore", ".gitignore"), ignoreFile(paths)),
          { maxLength: 4 },
        ),
        nested: rarely(fc.constantFrom(...folders)),
        link: rarely(fc.tuple(fc.constantFrom(...folders), fc.constantFrom(...paths, ...paths.flatMap(parents)))),
      })
      .map(({ fields, ignores, nested, link }) => ({
        files: Object.fromEntries([
          ...paths.map((file) => [file, file.endsWith(".json") ? "{}" : ""]),
          ...ignores.map(([where, file, text]) => [where + file, text]),
          ...(nested ? [[`${nested}package.json`, '{"type":"module"}']] : []),
          ["package.json", JSON.stringify(fields)],
        ]),
        // A link to a folder that holds it would send Yarn round in circles.
        symlinks:
          link && !link[0].startsWith(`${link[1]}/`)
            ? { [`${link[0]}link`]: "../".repeat(link[0].split("/").length - 1) + link[1] }
            : {},
      }));
  });
