import { hash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { pathRulesOf } from "../../dist/checker/roles.js";
import { loadPolicy } from "../../dist/policy/load-policy.js";

const TEXT = /\.(?:mdx?|rst|txt|[cm]?[jt]sx?|py|go|rs|java|kt|rb|sh|ps1|json|ya?ml|toml|example|sql|html)$|Dockerfile$/;
const HARMLESS_ROLES = ["documentation_or_example", "test_or_fixture"];

/** Each checkout's files with their roles, and its `harmless` ones: the text files among its docs, examples and tests. */
export function checkoutsIn(folder) {
  const { rolesOf } = pathRulesOf(loadPolicy());
  return readdirSync(folder).map((name) => {
    const files = readdirSync(join(folder, name), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(join(folder, name), join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
      .filter((path) => !/(?:^|\/)(?:\.git|node_modules|vendor)\//.test(path))
      .map((path) => ({ path, roles: rolesOf(path) }));
    const harmless = files.filter(
      ({ path, roles }) => TEXT.test(path) && roles.some((r) => HARMLESS_ROLES.includes(r)),
    );
    return { name, files, harmless: harmless.map(({ path }) => path) };
  });
}

/** The same items on every machine, and mostly the same when a few are added. */
export function sampleOf(items, size, textOf = (item) => item) {
  return items
    .map((item) => ({ item, rank: hash("md5", textOf(item)) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .slice(0, size)
    .map(({ item }) => item);
}
