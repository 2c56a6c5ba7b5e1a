import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { create } from "tar";
import { describe, expect, test } from "vitest";
import { digestTree } from "../../src/artifact/digest.js";
import { openArtifact } from "../../src/artifact/open.js";
import { DEFAULT_LIMITS } from "../../src/domain/limits.js";
import { plainTarOf, tarOf, zipOf } from "../support/archives.js";
import { scratchFolder, writeTree } from "../support/trees.js";

const open = (archive, name = "a", limits = {}) => openArtifact({ archive, name }, { ...DEFAULT_LIMITS, ...limits });
const files = (...paths) => paths.map((path) => ({ path, text: "{}" }));

describe.each([
  ["tar", tarOf],
  ["zip", zipOf],
])("a %s archive", (_kind, pack) => {
  test("loses the top folder of a source archive", async () => {
    const tree = await open(
      pack([
        { path: "repo-main/", type: "Directory" },
        { path: "repo-main/док/é.md", text: "hi" },
        ...files("repo-main/package.json"),
      ]),
    );
    expect(tree.paths).toEqual(["package.json", "док/é.md"]);
    expect(tree.text("док/é.md")).toBe("hi");
    expect(tree.packaging).toBeUndefined();
  });

  test.each([
    [["/etc/passwd"], "absolute path"],
    [["C:\\x"], "absolute path"],
    [["a/../../b"], '".." segment'],
    [["a\\..\\b"], '".." segment'],
    [["a/b", "a/./b"], "appears twice"],
    [["x", "a", "a/b"], "both a folder and a file"],
  ])("with %j is refused", async (paths, cause) => {
    await expect(open(pack(files(...paths)))).rejects.toMatchObject({
      code: "invalid_artifact",
      message: expect.stringContaining(cause),
    });
  });

  test("keeps links, and reads nothing through one that leaves the tree", async () => {
    const link = (path, target) =>
      pack === tarOf ? { path, type: "SymbolicLink", linkpath: target } : { path, text: target, mode: 0o120777 };
    const tree = await open(
      pack([{ path: "a", text: "inside" }, link("in", "a"), link("out", "../a"), link("loop", "loop")]),
    );
    expect(["in", "out", "loop"].map((path) => tree.text(path))).toEqual(["inside", undefined, undefined]);
  });

  test("is an error wherever it is cut", async () => {
    const whole = pack(files("a", "b"));
    for (let length = 0; length < whole.length; length += 7) {
      await expect(open(whole.subarray(0, length))).rejects.toMatchObject({ code: "invalid_artifact" });
    }
  });

  test("counts no folder as a file", async () => {
    const withFolder = pack([{ path: "lib/", type: "Directory" }, ...files("a", "lib/b")]);
    expect((await open(withFolder, "a", { files: 2 })).paths).toEqual(["a", "lib/b"]);
  });

  test("is refused past a limit", async () => {
    const refusal = { code: "limit_exceeded" };
    await expect(open(pack(files("a", "b", "c")), "a", { files: 2 })).rejects.toMatchObject(refusal);
    await expect(open(pack(files("a/b/c/d/e", "f")), "a", { nesting: 3 })).rejects.toMatchObject(refusal);
    await expect(
      open(pack([{ path: "a", text: "x".repeat(9000) }]), "a", { unpackedBytes: 8000 }),
    ).rejects.toMatchObject(refusal);
  });

  test("is refused as a bomb by its declared size", async () => {
    await expect(open(pack([{ path: "a", size: 900 * 1024 ** 2 }]))).rejects.toThrow("compression bomb");
  });
});

test.each([
  ["npm", tarOf(files("package/package.json")), "a.tgz", "package.json"],
  ["npm", tarOf(files("node/package.json")), "a.tgz", "package.json"],
  ["crate", tarOf(files("a-1.0.0/Cargo.toml.orig")), "download", "Cargo.toml.orig"],
  ["wheel", zipOf(files("a-1.dist-info/WHEEL")), "download", "a-1.dist-info/WHEEL"],
  ["mcpb", zipOf(files("server/index.js")), "a.mcpb", "server/index.js"],
])("a published %s package is recognised", async (packaging, bytes, name, path) => {
  expect(await open(bytes, name)).toMatchObject({ packaging, paths: [path] });
});

test.each([
  ["a plain tar cut between entries", plainTarOf(files("a", "b")).subarray(0, 1024), "cut short"],
  [
    "entries after the end marker",
    gzipSync(Buffer.concat([plainTarOf(files("a")), plainTarOf(files("b"))])),
    "end marker",
  ],
  ["a second layer of gzip", gzipSync(tarOf(files("a"))), "no tar archive"],
  ["a hard link to nothing", tarOf([{ path: "a", type: "Link", linkpath: "/etc/passwd" }]), "hard link"],
  [
    "a folder that npm would merge into the package",
    tarOf(files("package/package.json", "other/a.js")),
    "beside package/",
  ],
  ["a zip entry larger than it says", zipOf([{ path: "a", text: "x".repeat(5000), size: 10 }]), "declared size"],
  ["a zip entry with two names", zipOf([{ path: "test/a", localPath: "lib/a" }]), "another name"],
  ["a name that no file system holds", zipOf(files(`docs/${"a".repeat(256)}`)), "more than 255 characters"],
  ["an endless link", zipOf([{ path: "a", text: "a/../".repeat(1000), mode: 0o120777 }]), "more than 4096"],
  ["an encrypted entry", zipOf([{ path: "a", flags: 1 }]), "encrypted"],
  ["text", Buffer.from("hello"), "not a zip, tar"],
])("refuses %s", async (_what, bytes, cause) => {
  await expect(open(bytes)).rejects.toMatchObject({
    code: "invalid_artifact",
    message: expect.stringContaining(cause),
  });
});

test("a folder, its archive and the same tree inline have one digest, which any change moves", async () => {
  const tree = { "a.txt": "one", [`${"long/".repeat(40)}b.txt`]: "two".repeat(200_000) };
  const folder = writeTree({ ...tree, ".git/HEAD": "ref" }, { link: "a.txt" });
  const file = join(scratchFolder(), "source.tar.gz");
  await create({ file, cwd: folder, gzip: true }, ["."]);
  const inline = { files: { ...tree, link: { symlink: "a.txt" } } };
  const edited = { files: { ...inline.files, "a.txt": "One" } };
  const digests = await Promise.all(
    [folder, file, { archive: readFileSync(file) }, inline, edited].map(async (each) =>
      digestTree(await openArtifact(each)),
    ),
  );
  expect(new Set(digests.slice(0, 4)).size).toBe(1);
  expect(digests[4]).not.toBe(digests[0]);
});

test.runIf(process.platform !== "win32")("a named pipe is listed and never opened", async () => {
  const folder = writeTree({ a: "" });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  const tree = await openArtifact(folder);
  expect([tree.kind("pipe"), tree.read("pipe")]).toEqual(["special", undefined]);
  await expect(openArtifact(join(folder, "pipe"))).rejects.toThrow("neither a folder nor an archive");
});

test("an inline tree keeps a file named __proto__ and names a bad entry", async () => {
  expect((await openArtifact(JSON.parse('{"files":{"__proto__":"x"}}'))).text("__proto__")).toBe("x");
  await expect(openArtifact({ files: { a: { base64: "not base64!" } } })).rejects.toThrow('"a" must be a string');
});

test("a missing artifact is named", async () => {
  await expect(openArtifact("no/such/folder")).rejects.toMatchObject({
    code: "missing_artifact",
    message: "no/such/folder: no such folder or archive",
  });
});
