import { describe, expect, test } from "vitest";
import { explain, manifestOf, npmPackage, statusOf } from "../../../support/manifest.js";

const base = { "package.json": npmPackage({ files: ["lib"] }), "lib/a.js": "", "docs/a.md": "", "tests/t.sh": "" };
const build = (Dockerfile, more = {}) => statusOf({ ...base, Dockerfile, ...more }, { routes: ["docker"] });
const docsAndTests = (Dockerfile, more?) => {
  const status = build(Dockerfile, more);
  return `${status["docs/a.md"]} ${status["tests/t.sh"]}`;
};
const BUILDER = "FROM node AS b\nWORKDIR /app\nCOPY . .\n";
const LAST = "\nFROM scratch\nCOPY --from=b /out /";

describe("syntax", () => {
  test.each([
    "COPY docs /d",
    "  copy  --chown=1:1 --link  ./docs/  /d/",
    'ADD ["docs", "/d"]',
    "COPY do\\\n  # note\n\ncs /d",
    "COPY ../../docs /d",
    "COPY [c-e]oc?/*.md /d/",
    "COPY --parents **/*.md /d/",
    "ENV A=do B=cs\nCOPY ${A}$B /d",
    'ENV A docs\nCOPY "$A" /d',
    'RUN echo "a <<B c"\nCOPY docs /d',
    "RUN <<A cat && <<-'B' cat\nCOPY tests /t\nA\n\tCOPY tests /t\n\tB\nCOPY docs /d",
    "COPY <<A docs/a.md /d/\ntests\nA",
    "COPY docs /d\nRUN rm -r /d",
    "ONBUILD COPY docs /d",
    'RUN echo " "x <<A y"\nCOPY docs /d',
  ])("%j takes the docs alone", (lines) => {
    expect(docsAndTests(`FROM scratch\n${lines}\n`)).toBe("installed outside");
  });

  test("the escape directive is heeded", () => {
    expect(docsAndTests("# escape=`\r\nFROM scratch\r\nCOPY lib `\r\n docs C:\\d\\\r\n")).toBe("installed outside");
  });

  test.each([
    "",
    "COPY lib /",
    "FROM a\nRUN <<A\nnever closed",
    "# syntax=acme/front-end\nFROM a",
    "FROM node:8-onbuild",
  ])("%j may take anything", (text) => {
    expect(docsAndTests(text)).toBe("unknown unknown");
  });

  test("a build argument may choose anything that starts as the source does", () => {
    expect(docsAndTests("FROM a\nARG S=docs\nCOPY $S /d")).toBe("installed unknown");
    expect(docsAndTests("FROM a\nARG S\nCOPY docs/${S}.md /d")).toBe("unknown outside");
  });
});

describe("stages", () => {
  test.each([
    ["FROM scratch\nCOPY --from=b /app/docs /d", "installed outside"],
    ["FROM scratch\nCOPY --from=0 app/*/*.md /d/", "installed outside"],
    ["FROM scratch AS c\nCOPY --from=B /app /x/y\nFROM scratch\nCOPY --from=c /x/y/docs /d", "installed outside"],
    ["FROM b", "installed installed"],
    ["FROM scratch\nCOPY --from=nginx /app /", "outside outside"],
    ["FROM b AS test\nRUN sh tests/t.sh\nFROM scratch", "outside unknown"],
    ["FROM scratch\nRUN --mount=from=b,source=/app/docs,target=/m cat /m/a.md", "installed outside"],
    ["FROM ${FLAVOUR}", "unknown unknown"],
    ["FROM scratch\nCOPY --from=b /app/$PART /", "unknown unknown"],
  ])("%j", (rest, expected) => {
    expect(docsAndTests(BUILDER + rest)).toBe(expected);
  });

  test("a bare destination may be a folder", () => {
    expect(docsAndTests("FROM node AS b\nCOPY docs/a.md /opt\nFROM scratch\nCOPY --from=b /opt/a.md /")).toBe(
      "installed outside",
    );
  });

  test("files put in a base image's own working folder could be anywhere", () => {
    expect(docsAndTests(`FROM acme/builder AS b\nCOPY docs .${LAST}`)).toBe("unknown outside");
  });

  test("the evidence follows the file from stage to stage", () => {
    const Dockerfile = `${BUILDER}FROM scratch\nCOPY --from=b /app/docs /d`;
    expect(explain({ ...base, Dockerfile }, "docs/a.md")).toEqual(["Dockerfile:3 COPY → Dockerfile:5 COPY"]);
  });
});

describe("a builder stage", () => {
  test.each([
    ["npm ci && npm run build", "outside outside"],
    ["apk add git && corepack enable && V=$(git describe) pnpm install --frozen-lockfile", "outside outside"],
    ['["npm", "ci"]', "outside outside"],
    ["<<END\nset -e\nnpm ci\nEND", "outside outside"],
    ["npm ci && mkdir /out && cp -r docs /out/", "installed outside"],
    ["(cd lib && ls) && mv docs/*.md /out", "installed outside"],
    ["cd docs && tar czf /out .", "installed outside"],
    ["cat < /app/docs/a.md > /out", "installed outside"],
    ['echo "$(cat {docs,lib}/a.md)" > /out', "installed outside"],
    ["cp docs/$NAME /out", "unknown outside"],
    ["for d in *; do cp -r $d /out; done", "unknown unknown"],
    ["sh tests/t.sh", "outside installed"],
    ["make", "unknown unknown"],
    ["npm test", "unknown unknown"],
    ["cd $SOMEWHERE && npm ci", "unknown unknown"],
    ["<<END\n#!/usr/bin/env python\nls\nEND", "unknown unknown"],
    ["echo 'never closed", "unknown unknown"],
  ])("RUN %j", (line, expected) => {
    expect(docsAndTests(`${BUILDER}RUN ${line}${LAST}`)).toBe(expected);
  });

  test("hands on the route's files, and what its build script reads", () => {
    const manifest = npmPackage({ files: ["lib"], scripts: { build: "cp docs/a.md lib/" } });
    expect(build(`${BUILDER}RUN npm run build${LAST}`, { "package.json": manifest })).toMatchObject({
      "lib/a.js": "installed",
      "docs/a.md": "installed",
      "tests/t.sh": "outside",
    });
  });

  test("is judged as it is laid out, and not as the tree is", () => {
    expect(docsAndTests(`${BUILDER}COPY docs lib/docs\nRUN npm pack${LAST}`)).toBe("installed outside");
  });

  test("builds an example when it is told to", () => {
    const more = {
      "go.mod": "module a.b/c\n",
      "examples/a/main.go": "package main",
      "examples/b/main.go": "package main",
    };
    expect(build(`FROM golang AS b\nCOPY . .\nRUN go build -o /out ./examples/a${LAST}`, more)).toMatchObject({
      "examples/a/main.go": "installed",
      "examples/b/main.go": "outside",
    });
  });

  test("a requirements file that names a folder may install anything", () => {
    const withList = (list) => docsAndTests(`${BUILDER}RUN pip install -r r.txt${LAST}`, { "r.txt": list });
    expect(withList("requests==2.0\n")).toBe("outside outside");
    expect(withList("-e ./docs\n")).toBe("unknown unknown");
  });

  test("a bind mount is the whole context by default, and a cache mount is none of it", () => {
    expect(docsAndTests("FROM node\nRUN --mount=target=/m make")).toBe("unknown unknown");
    expect(docsAndTests("FROM node\nRUN --mount=type=cache,target=/m make")).toBe("outside outside");
  });
});

describe("the context", () => {
  const ALL = "FROM scratch\nCOPY . /";

  test.each([
    ["docs\n/tests/", "outside outside"],
    ["*.md\nTESTS", "installed installed"],
    ["**/*.md", "outside installed"],
    ["*\n!docs/a.md", "installed outside"],
    ["**cs", "outside installed"],
    ["docs\n[", "unknown unknown"],
  ])(".dockerignore %j", (rules, expected) => {
    expect(docsAndTests(ALL, { ".dockerignore": rules })).toBe(expected);
  });

  test("a file is left out only when Podman leaves it out too", () => {
    expect(docsAndTests(ALL, { ".dockerignore": "docs\ntests", ".containerignore": "tests" })).toBe(
      "installed outside",
    );
  });

  test("a source through a link takes what the link points at", () => {
    expect(docsAndTests("FROM scratch\nCOPY manual/a.md /", { manual: { symlink: "docs" } })).toBe("installed outside");
  });

  test("a source that is built beforehand brings in its package, or else may be anything", () => {
    const Dockerfile = "FROM scratch\nCOPY dist /";
    expect(build(Dockerfile)).toMatchObject({ "lib/a.js": "installed", "docs/a.md": "outside" });
    expect(statusOf({ Dockerfile, "docs/a.md": "" })["docs/a.md"]).toBe("unknown");
  });

  test.each([
    ["COPY docs /d", {}, "installed"],
    ["COPY . /", {}, "outside"],
    ["COPY . /", { "compose.yaml": "dockerfile: apps/p/Dockerfile" }, "unknown"],
    ["COPY . /\nWORKDIR /apps/p", {}, "unknown"],
  ])("a target's Dockerfile with %j and %j", (lines, more, expected) => {
    const files = {
      ...base,
      "apps/p/package.json": npmPackage({ name: "p" }),
      "apps/p/Dockerfile": `FROM scratch\n${lines}`,
    };
    expect(statusOf({ ...files, ...more })["docs/a.md"]).toBe(expected);
  });

  test("only a Dockerfile at the root of the tree or of a target counts", () => {
    const files = { ...base, "Dockerfile.dev": ALL, "tools/Dockerfile": ALL, "examples/a/Containerfile": ALL };
    expect(manifestOf(files).targets).toMatchObject([{ route: "npm" }]);
    expect(manifestOf(files).leftOut.map(({ root }) => root)).toEqual(["tools", "examples/a"]);
  });
});

test.each([
  ["npm i -g pnpm@latest && pnpm build", "outside outside"],
  ["npx -y esbuild lib/a.js --bundle --outdir=/out", "outside outside"],
  ["pnpm exec esbuild docs/a.md --outdir=/out", "installed outside"],
  ["./node_modules/.bin/esbuild lib/a.js --outdir=/out", "outside outside"],
  ["find lib -name '*.map' -delete", "outside outside"],
  ["find . -exec cp {} /out \\; -delete", "unknown unknown"],
  ["echo 1 | grep -qE '^[0-9]'", "outside outside"],
  ["grep -rh token > /out", "unknown unknown"],
  ["npx turbo run test", "unknown unknown"],
])("a builder stage that runs %s", (command, expected) => {
  expect(docsAndTests(`${BUILDER}RUN ${command}${LAST}`)).toBe(expected);
});

test.each(["Dockerfile.smithery", "deploy/Dockerfile"])("smithery.yaml can choose %s", (file) => {
  const files = { ...base, [file]: "FROM scratch\nCOPY docs /d" };
  expect(statusOf(files)["docs/a.md"]).toBe("outside");
  expect(statusOf({ ...files, "smithery.yaml": `build:\n  dockerfile: ${file}` })).toMatchObject({
    "docs/a.md": "installed",
    "tests/t.sh": "outside",
  });
});
