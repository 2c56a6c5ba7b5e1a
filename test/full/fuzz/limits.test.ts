import { execFileSync, spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/domain/limits.js";
import { plainTarOf, tarOf, zipOf } from "../../support/archives.js";
import { writeTree } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

const CLI = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const CPU_SECONDS = 30;
const HEAP_MB = 512;
const MOST_RESIDENT_MB = 1024;
const PRINT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
const { files, findings, nesting, unpackedBytes } = DEFAULT_LIMITS;

/** The cap is on CPU time, so a busy machine changes nothing. */
function triageUnderCap(folder: string, artifact = "tree") {
  const node = [process.execPath, `--max-old-space-size=${HEAP_MB}`, "--import", PRINT_PEAK];
  const command = [...node, CLI, "triage", "report", "--artifact", artifact, "--model", "none", "--format", "json"];
  const ended = spawnSync("sh", ["-c", `ulimit -t ${CPU_SECONDS}; exec "$@"`, "sh", ...command], {
    cwd: folder,
    encoding: "utf8",
    timeout: 600_000,
  });
  expect(ended.signal, ended.stderr).toBeNull();
  expect(Number(/^peak (\d+)/m.exec(ended.stderr)?.[1]) / 1024).toBeLessThan(MOST_RESIDENT_MB);
  return ended;
}

const folderWith = (more, links = {}) =>
  writeTree({ "tree/package.json": PACKAGE["package.json"], report: reportOf([]).content, ...more }, links);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** Gzip members may follow each other, so a bomb is made without holding what it unpacks to. */
const zeros = (bytes) => Buffer.concat(Array(Math.ceil(bytes / 2 ** 20)).fill(gzipSync(Buffer.alloc(2 ** 20))));
const deepPath = `${"a/".repeat(nesting + 1)}a`;
const bareFindings = (count) =>
  `{"scanner":{"name":"a"},"findings":[${Array(count).fill('{"ruleId":"a","severity":"low","message":"a"}')}]}`;

test.for<[string, () => object, string]>([
  [
    "files in a tar",
    () => ({ archive: plainTarOf(many(files + 1, (i) => ({ path: `${i}` }))) }),
    `more than ${files} files`,
  ],
  ["a tar bomb", () => ({ archive: zeros(unpackedBytes * 2) }), "compression bomb"],
  [
    "a tar entry's size",
    () => ({ archive: tarOf([{ path: "a", size: unpackedBytes + 1 }]) }),
    `more than ${unpackedBytes} bytes`,
  ],
  [
    "a zip entry's size",
    () => ({ archive: zipOf([{ path: "a", size: unpackedBytes + 1 }]) }),
    `more than ${unpackedBytes} bytes`,
  ],
  ["a report bomb", () => ({ report: zeros(unpackedBytes * 2) }), "is larger than"],
  ["findings", () => ({ report: bareFindings(findings + 1) }), `more than ${findings} findings`],
  ["folders in a folder", () => ({ [`tree/${deepPath}`]: "" }), `nested more than ${nesting} deep`],
  [
    "folders in an archive",
    () => ({ archive: zipOf([{ path: `top/${deepPath}` }]) }),
    `nested more than ${nesting} deep`,
  ],
  ["levels in a report", () => ({ report: "[".repeat(20_000_000) + "]".repeat(20_000_000) }), `more than ${nesting}`],
  [
    "files that findings name",
    () => ({
      archive: plainTarOf(many(20_000, (i) => ({ path: `a/docs/${i}` }))),
      report: reportOf(many(20_000, (i) => ({ path: `${i}/../docs` }))).content,
    }),
    `name more than ${findings * 10} files`,
  ],
])("refuses past the limit on %s", ([, make, cause]) => {
  const written = make();
  const { status, stderr } = triageUnderCap(folderWith(written), "archive" in written ? "archive" : "tree");
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
});

test("refuses an archive that is itself past the limit, unread", () => {
  const folder = folderWith({ archive: "PK" });
  truncateSync(join(folder, "archive"), unpackedBytes + 1);
  expect(triageUnderCap(folder, "archive")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is larger than"),
  });
});

test("never opens a named pipe or follows a loop of links, and dismisses neither", () => {
  const pipes = ["docs/pipe", "README.md", ".npmignore", "Dockerfile", "Cargo.toml", "setup.py", ".envrc", "SKILL.md"];
  const links = { "tree/docs/a": "b", "tree/docs/b": "a", "tree/docs/to-pipe": "pipe", "tree/docs/up": ".." };
  const paths = ["docs/pipe", "docs/a", "docs/to-pipe", "docs/up/docs/up/docs/pipe"];
  const folder = folderWith({ report: reportOf(paths.map((path) => ({ path }))).content }, links);
  execFileSync("mkfifo", pipes, { cwd: join(folder, "tree") });

  const result = JSON.parse(triageUnderCap(folder).stdout);
  expect(result.findings.map(({ checker }) => checker.status)).toEqual(["unknown", "unresolved", "unknown", "unknown"]);
  expect(triageUnderCap(folder, "tree/docs/pipe").stderr).toContain("is neither a folder nor an archive");
});

test("links that take too many steps to follow end in doubt, and not in a refusal", () => {
  const link = (i) => ({ path: `l${i}`, mode: 0o120777, text: `${"a/../".repeat(800)}l${(i + 1) % 5000}` });
  const files = [{ path: "package.json", text: PACKAGE["package.json"] }, { path: "docs/a.md" }, ...many(5000, link)];
  const folder = folderWith({ archive: zipOf(files), report: reportOf([{ path: "docs/a.md" }]).content });
  const [finding] = JSON.parse(triageUnderCap(folder, "archive").stdout).findings;
  expect(finding.checker.files[0]).toMatchObject({ status: "unknown", evidence: [{ cause: "too_costly" }] });
});
