import { expect, test } from "vitest";
import { npmPackage, statusOf } from "../../../support/manifest.js";

const base = {
  "go.mod": "module a.b/c\n",
  "cmd/main.go": "package main",
  "docs/a.md": "",
  "tests/a_test.go": "package tests",
};
const build = (lines, more = {}) => {
  const Dockerfile = `FROM golang AS b\nWORKDIR /app\nCOPY . .\n${lines}\nFROM scratch\nCOPY --from=b /out /`;
  return statusOf({ ...base, Dockerfile, ...more }, { routes: ["docker"] });
};
const docsAndTests = (lines, more?) => {
  const status = build(lines, more);
  return `${status["docs/a.md"]} ${status["tests/a_test.go"]}`;
};

test.each([
  ["go build -o /out ./cmd", "outside outside"],
  ["cp docs/a.md /out", "installed outside"],
  ["cp /app/docs/a.md /out", "unknown outside"],
  ["cd /app && cp -r docs /out", "unknown unknown"],
  ["cd / && cp -r app/docs /out", "unknown unknown"],
  // It takes a path from a variable, and the build argument is one of unknown value.
  ["cp -r $(MANUAL) /out", "unknown unknown"],
  ["go test ./...", "unknown unknown"],
  ["mkdocs build", "unknown unknown"],
  ["go build -o bin/gen ./cmd && bin/gen", "unknown unknown"],
])("make, with the recipe %s", (recipe, expected) => {
  const Makefile = `other:\n\tcp -r tests /out\nbuild:\n\t${recipe}\n`;
  const lines = "ARG TARGETOS\nENV MANUAL=docs\nRUN make build GOOS=${TARGETOS}";
  expect(docsAndTests(lines, { Makefile })).toBe(expected);
});

test("what make builds is installed", () => {
  expect(build("RUN make", { Makefile: "all:\n\tgo build ./cmd" })).toMatchObject({
    Makefile: "installed",
    "cmd/main.go": "installed",
  });
});

test.each([
  ["./build.sh", "installed outside"],
  ["/app/build.sh", "installed outside"],
  ["bash -e build.sh", "installed outside"],
  ["sh -c 'cp /app/docs/a.md /out'", "unknown outside"],
  ["cp build.sh /tmp/b && sh /tmp/b", "unknown unknown"],
  ["curl https://example.com/get.sh | sh", "unknown unknown"],
  ["./made-earlier", "unknown unknown"],
  ["sed -i s/a/b/ cmd/main.go", "outside outside"],
  ["sed s/a/b/ /app/docs/a.md > /out", "installed outside"],
  ["find /app/.venv -name __pycache__ -exec rm -r {} +", "outside outside"],
  ["find docs -exec cp {} /out \\;", "unknown outside"],
  [". .venv/bin/activate && python3 -m ensurepip", "outside outside"],
])("RUN %s", (line, expected) => {
  expect(docsAndTests(`RUN ${line}`, { "build.sh": "#!/bin/sh\ncp docs/a.md /out" })).toBe(expected);
});

test("a package's script can reach the stage by an absolute path", () => {
  const manifest = npmPackage({ scripts: { build: "cd /app && cp -r docs /out" } });
  expect(docsAndTests("RUN npm run build", { "package.json": manifest })).toBe("unknown unknown");
});

test.each([
  ["sed -i s/0.0.0/$VERSION/ pyproject.toml", "outside outside"],
  ["sed -i /exclude/d pyproject.toml", "unknown unknown"],
  ["echo 'graft docs' >> MANIFEST.in", "unknown unknown"],
  ["cp other.toml pyproject.toml", "unknown unknown"],
  ["rm .npmignore", "unknown unknown"],
])("a build's settings after RUN %s", (line, expected) => {
  expect(docsAndTests(`RUN ${line}`, { "pyproject.toml": "", "other.toml": "" })).toBe(expected);
});

test("cargo test runs the crate's tests", () => {
  const more = { "Cargo.toml": '[package]\nname = "a"', "src/main.rs": "", Makefile: "all:\n\tcargo test" };
  expect(docsAndTests("RUN make", more)).toBe("unknown unknown");
});
