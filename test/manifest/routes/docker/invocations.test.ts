import { expect, test } from "vitest";
import { explain, manifestOf, npmPackage, statusOf } from "../../../support/manifest.js";

const base = { "package.json": npmPackage({ files: ["lib"] }), "lib/a.js": "", "docs/a.md": "", "tests/t.sh": "" };
const docsAndTests = (more) => {
  const status = statusOf({ ...base, ...more });
  return `${status["docs/a.md"]} ${status["tests/t.sh"]}`;
};
const service = (build) => JSON.stringify({ services: { app: { build } } });
const action = (inputs) =>
  JSON.stringify({ jobs: { a: { steps: [{ uses: "docker/build-push-action@v6", with: inputs }] } } });
const WORKFLOW = ".github/workflows/image.yml";
const TAKES_DOCS = "FROM scratch\nCOPY docs /d";

test.each([
  ["compose.yaml", service({ dockerfile: "deploy/app.Dockerfile" })],
  ["compose.yaml", "x-b: &b\n  dockerfile: deploy/app.Dockerfile\nservices:\n  a:\n    build:\n      <<: *b"],
  ["compose.yaml", service({ dockerfile: "${FILE:-deploy/app.Dockerfile}" })],
  ["compose.yaml", service({ dockerfile_inline: TAKES_DOCS })],
  ["deploy/docker-compose.prod.yml", service({ context: "..", dockerfile: "deploy/app.Dockerfile" })],
  ["docker-bake.hcl", 'target "a" {\n  dockerfile = "deploy/app.Dockerfile"\n}'],
  ["docker-bake.hcl", 'target "a" {\n  dockerfile = item.file\n}'],
  ["docker-bake.json", '{"target":{"a":{"dockerfile":"deploy/app.Dockerfile"}}}'],
  ["README.md", "## Install\n```\ndocker build -t a \\\n  -f deploy/app.Dockerfile .\n```"],
  ["README.md", "`cd sample/deploy && podman build --file=app.Dockerfile ..`"],
  ["Makefile", "image:\n\t$(CONTAINER_TOOL) build $(FLAGS) -f deploy/app.Dockerfile $(CURDIR)"],
  ["scripts/image.sh", 'docker buildx build -f "deploy/$NAME.Dockerfile" .'],
  ["package.json", npmPackage({ scripts: { image: "docker build -f deploy/app.Dockerfile ." } })],
  [WORKFLOW, action({ file: "deploy/app.Dockerfile", push: true })],
  [WORKFLOW, action({ file: "${{ matrix.file }}", context: ".", push: "${{ inputs.push }}" })],
  [WORKFLOW, "run: |\n  docker build -f deploy/app.Dockerfile -t a .\n  docker push a"],
])("%s asks for a build with %j", (file, text) => {
  expect(docsAndTests({ "deploy/app.Dockerfile": TAKES_DOCS, [file]: text })).toBe("unknown outside");
});

test.each([
  ["docker-compose.test.yml", service({ dockerfile: "deploy/app.Dockerfile" })],
  ["examples/compose.yaml", service({ context: "..", dockerfile: "deploy/app.Dockerfile" })],
  ["compose.yaml", service("https://example.com/other.git")],
  ["README.md", "# A\n## Development\ndocker build -f deploy/app.Dockerfile ."],
  ["Makefile", "check:\n\tdocker build --target test -f deploy/app.Dockerfile ."],
  [WORKFLOW, action({ file: "deploy/app.Dockerfile", push: false })],
])("%s gives users no image with %j", (file, text) => {
  expect(docsAndTests({ "deploy/app.Dockerfile": TAKES_DOCS, [file]: text })).toBe("outside outside");
});

test("the evidence starts at the file that asks, which makes no target", () => {
  const files = { ...base, "a.Dockerfile": TAKES_DOCS, "compose.yaml": service({ dockerfile: "a.Dockerfile" }) };
  expect(explain(files, "docs/a.md")).toEqual(["compose.yaml builds the service app → a.Dockerfile:2 COPY"]);
  expect(manifestOf(files).targets).toMatchObject([{ route: "npm" }]);
});

test("a compose file that cannot be parsed may build anything", () => {
  expect(docsAndTests({ "compose.yaml": "services: {a: {build: [" })).toBe("unknown unknown");
});

test.each([
  [{}, "outside outside"],
  [{ "compose.yaml": service({ target: "manual" }) }, "unknown outside"],
  [{ "compose.yaml": service("."), "compose.override.yaml": service({ target: "manual" }) }, "unknown outside"],
  [{ [WORKFLOW]: action({ target: "${{ matrix.stage }}", push: true }) }, "unknown outside"],
])("an earlier stage with %j", (more, expected) => {
  expect(docsAndTests({ Dockerfile: "FROM scratch AS manual\nCOPY docs /d\nFROM scratch", ...more })).toBe(expected);
});

test.each([
  ["full", "unknown outside"],
  ["test", "outside outside"],
])("a stage %s that can be started", (name, expected) => {
  expect(docsAndTests({ Dockerfile: `FROM node AS ${name}\nCOPY docs /d\nCMD ["a"]\nFROM scratch` })).toBe(expected);
});

test.each([
  ["compose.yaml", service({ additional_contexts: { extra: "./docs" } })],
  ["compose.yaml", service({ additional_contexts: ["extra=docs"] })],
  ["docker-bake.hcl", 'target "a" {\n  contexts = {\n    base = "target:${X}"\n    extra = "./docs"\n  }\n}'],
  ["README.md", "docker build --build-context extra=docs ."],
  [WORKFLOW, action({ "build-contexts": "a=docker-image://b\nextra=docs\n", push: true })],
])("%s gives a named context with %j", (file, text) => {
  for (const Dockerfile of [
    "FROM node\nCOPY --from=extra . /d",
    "FROM extra",
    "FROM scratch AS extra\nFROM node\nCOPY --from=extra /a.md /",
  ])
    expect(docsAndTests({ Dockerfile, [file]: text })).toBe("installed outside");
});

test.each([
  ["COPY --from=extra . /d", "unknown unknown"],
  ["COPY --from=extra /a.md /d", "unknown outside"],
  ["RUN --mount=from=extra,source=a.md,target=/a cat /a", "unknown outside"],
  ["COPY --from=busybox /bin/sh /", "outside outside"],
  ["COPY --from=acme/files:1 . /d", "outside outside"],
])("%s, whose name nothing explains", (line, expected) => {
  expect(docsAndTests({ Dockerfile: `FROM node\n${line}` })).toBe(expected);
});

test.each([
  ["RUN ln -s /out /in\nCOPY docs /in/", "unknown outside"],
  ["RUN ln -s /data /out\nCOPY docs /data/d", "unknown outside"],
  ["RUN cd /out && ln -s ../data/d .\nCOPY docs /data/d", "unknown outside"],
  ["RUN ln -s $WHERE /in\nCOPY docs /data", "unknown outside"],
  ["RUN ln -s /out /x/in\nFROM node AS c\nCOPY --from=b /x /y\nCOPY docs /y/in", "unknown outside"],
  ["COPY way /\nCOPY docs /in/", "unknown outside"],
  ["COPY docs /bin/d", "unknown outside"],
  ["RUN ln -sf /usr/share/zoneinfo/$TZ /etc/localtime\nCOPY docs /data", "outside outside"],
  ["RUN ln -s $(which python3) /opt/python\nCOPY docs /data", "outside outside"],
])("links in a builder stage: %j", (lines, expected) => {
  const from = lines.includes("AS c") ? "c" : "b";
  const Dockerfile = `FROM node AS b\n${lines}\nFROM scratch\nCOPY --from=${from} /out/ /`;
  expect(docsAndTests({ Dockerfile, "way/in": { symlink: "out" } })).toBe(expected);
});

test("a tree that asks for builds without end may build anything", () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `docker build --target s${index} .`);
  expect(docsAndTests({ Dockerfile: "FROM scratch", "image.sh": lines.join("\n") })).toBe("unknown unknown");
});

const steps = (text) => `jobs:\n  a:\n    steps:\n    - ${text}`;

test.each([
  [".gitlab-ci.yml", 'a:\n  script: /kaniko/executor --dockerfile "$CI_PROJECT_DIR/deploy/app.Dockerfile"', "unknown"],
  ["cloudbuild.yaml", "steps:\n- args: [build, -f, deploy/app.Dockerfile, .]", "unknown"],
  ["fly.toml", '[build]\ndockerfile = "deploy/app.Dockerfile"', "unknown"],
  [WORKFLOW, steps("run: depot build -f deploy/${{ matrix.kind }}.Dockerfile --push ."), "unknown"],
  [".github/actions/a/action.yml", "with:\n  file: deploy/app.Dockerfile\n  push: true", "unknown"],
  [WORKFLOW, `on: push\n${steps("run: depot build -f deploy/app.Dockerfile .")}`, "outside"],
  [WORKFLOW, `on:\n  push:\n    paths: [deploy/app.Dockerfile]\n${steps("run: echo ${{ secrets.A }}")}`, "outside"],
])("another builder in %s, told %j, leaves what the Dockerfile takes %s", (file, text, status) => {
  expect(docsAndTests({ "deploy/app.Dockerfile": TAKES_DOCS, [file]: text })).toBe(`${status} outside`);
});

test("buildpacks may put any file in an image", () => {
  expect(docsAndTests({ [WORKFLOW]: steps("run: pack build acme/a --publish") })).toBe("unknown unknown");
  expect(docsAndTests({ [WORKFLOW]: steps("run: pack build acme/a") })).toBe("outside outside");
});

test.each([
  ["COPY .git .git\nRUN git checkout HEAD -- .", "unknown"],
  ["COPY .git/ /r.git\nRUN git clone /r.git /src", "unknown"],
  ["RUN --mount=source=.git,target=.git git reset --hard", "unknown"],
  ["COPY . .\nRUN true \\\n && git -C . restore .", "unknown"],
  ["COPY .git .git\nRUN git describe --tags", "outside"],
  ["RUN git clone $OTHER other && git -C other checkout v1", "outside"],
])("an image that does %j leaves ignored files %s", (lines, status) => {
  const more = { Dockerfile: `FROM node\n${lines}\n`, ".dockerignore": "docs\ntests" };
  expect(docsAndTests(more)).toBe(`${status} ${status}`);
});
