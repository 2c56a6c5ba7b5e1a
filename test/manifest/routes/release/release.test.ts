import { expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre, statusOf } from "../../../support/manifest.js";

const base = { "go.mod": "module example.com/a", "main.go": "package main", "docs/a.md": "", "tests/t.txt": "" };
const workflow = (...steps) => ({
  ".github/workflows/r.yml": `jobs:\n  test:\n    steps:\n      - run: cat tests/t.txt\n  release:\n    steps:\n${steps.map((step) => `      - ${step}\n`).join("")}`,
});
const UPLOAD = "run: gh release upload v1 a.zip";

test.each([
  { ".goreleaser.yml": "archives:\n- files:\n  - src: docs/*\nchangelog:\n  exclude: [tests]" },
  { ".goreleaser.yml": "before:\n  hooks:\n  - go test ./...\n  - cp docs/a.md out/" },
  { "dist-workspace.toml": '[dist]\ninclude = ["docs/"]' },
  { "packaging/a.spec": 'Analysis(["a.py"], datas=[("../docs", "d")])' },
  { "debian/control": "Source: a", "debian/a.docs": "docs/*.md # not tests" },
  { "debian/control": "Source: a", Makefile: "all:\ninstall:\n\tcp docs/a.md /usr" },
  { "flake.nix": "{ packages.default = import ./build.nix; }", "build.nix": "postInstall = ''cp -r $src/docs $out'';" },
  { "Formula/a.rb": 'class A < Formula\n  doc.install Dir["docs/*"]\nend' },
  { ".releaserc": 'plugins:\n- - "@semantic-release/github"\n  - assets:\n    - path: docs/*.md' },
  { ".release-it.json": '{ "github": { "assets": ["docs/a.md"] }, "hooks": { "before:init": "jest tests" } }' },
  {
    "Formula/a.rb": 'class A < Formula\n  url "https://github.com/acme/a/archive/v1.tar.gz"\n  doc.install "docs"\nend',
    "go.mod": "module github.com/acme/a",
  },
  { "chart/Chart.yaml": "dependencies:\n- repository: file://../docs" },
  {
    "package.json": npmPackage({ scripts: { exe: "bun build --compile a.ts" } }),
    "a.ts": 'import a from "./docs/a.md";',
  },
  workflow("run: if (Test-Path a) { Compress-Archive -Path docs a.zip }\n        shell: pwsh", UPLOAD),
  workflow("run: zip -r a.zip docs", "run: npm test", UPLOAD),
  workflow("run: zip a.zip *\n        working-directory: docs", UPLOAD),
  workflow("uses: softprops/action-gh-release@v2\n        with:\n          files: docs/*.md"),
])("%j releases the docs and the program, but no tests", (settings) => {
  const status = statusOf({ ...base, ...settings }, { routes: ["release"] });
  expect(status["docs/a.md"]).not.toBe("outside");
  expect(status["tests/t.txt"]).toBe("outside");
  expect(status["main.go"]).toBe("chart/Chart.yaml" in settings ? "outside" : "installed");
});

test.each([
  { ".goreleaser.yml": "source:\n  enabled: true" },
  { ".goreleaser.yml": "a: [" },
  { "snapcraft.yaml": "parts:\n  a:\n    source: ." },
  { "default.nix": "mkDerivation { installPhase = ''cp -r . $out''; }" },
  { "debian/control": "Source: a", "CMakeLists.txt": "" },
  workflow("run: git archive HEAD -o a.zip", UPLOAD),
  workflow("run: zip -r a.zip .", UPLOAD),
  workflow("run: Compress-Archive -Path * a.zip\n        shell: pwsh", UPLOAD),
])("%j may release any file", (settings) => {
  expect(pathsThatAre("outside", { ...base, ...settings })).toEqual([]);
});

test.each([
  { "flake.nix": "{ devShells.default = mkShell {}; }" },
  { "api.spec": "docs" },
  { "examples/a/Chart.yaml": "" },
  workflow("run: gh release create v1 --notes-file docs/a.md"),
])("%j is no release", (settings) => {
  expect(manifestOf({ ...base, ...settings }).installs.map(({ id }) => id)).toEqual(["go:."]);
});
