import { test } from "vitest";
import { npmPackage } from "../../support/manifest.js";
import { expectStatuses } from "../../support/reach.js";

const running = (script) => ({
  "package.json": npmPackage({ scripts: { prepare: "bash build.sh" } }),
  "build.sh": script,
  "list.txt": "docs/a.md",
  "names.sh": "FROM=docs",
});

test.each([
  'find docs -type f | while IFS= read -r f; do cp "$f" lib; done',
  "CDPATH= cd docs; cp *.md ../lib",
  'QUIET=1 . ./names.sh; cp -r "$FROM" lib',
  'd=docs; d=lib true; cp -r "$d" lib',
  "list=docs,lib; IFS=,; for d in $list; do cp -r $d out; done",
  'IFS=, read -ra list <<< "lib,docs"; cp -r "${list[@]}" out',
  "d=docs; f() { local d=lib; }; f; cp -r $d out",
  'cp -r "$(npm prefix)/docs" lib',
])("%s reaches the docs alone", (script) => expectStatuses(running(script), { kept: "docs/a.md", outside: "tests/t" }));

test.each([
  'while IFS= read -r f; do cp "$f" lib; done < list.txt',
  'mapfile -t files < list.txt; cp "${files[@]}" lib',
  'readarray < list.txt; cp "${MAPFILE[@]}" lib',
  'exec 3< list.txt; read -u 3 f; cp "$f" lib',
  '[[ x:docs =~ :(.*) ]] && cp -r "${BASH_REMATCH[1]}" lib',
  "cp -r ~+/docs lib",
])("%s may reach the docs", (script) => expectStatuses(running(script), { unknown: "docs/a.md" }));
