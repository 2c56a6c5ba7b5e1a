import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { plainTarOf, zipOf } from "../../support/archives.js";
import { mutateBytes, PATHS } from "../mutate.mjs";

const FILES = [
  "package/package.json",
  "package/a.js",
  "package/a",
  "package/a/b",
  "a.dist-info/WHEEL",
  "manifest.json",
];
const TYPES =
  "Directory SymbolicLink Link FIFO ExtendedHeader GlobalExtendedHeader NextFileHasLongPath SparseFile".split(" ");
const TEXTS = [
  "{}",
  "",
  "..",
  "12 path=a/b\n",
  "13 size=9999\n",
  "11 size=-1\n",
  "18 __proto__=aaaa\n",
  "16 linkpath=../\n",
];

function entries(random) {
  const path = () =>
    random.chance(0.7) ? random.pick(FILES) : `${random.pick(["", "package/"])}${random.pick(PATHS)}`;
  const rarely = (choices) => (random.chance(0.15) ? random.pick(choices) : undefined);
  return random.some(3, () => ({
    path: path(),
    text: random.pick(TEXTS),
    type: rarely(TYPES) ?? rarely(TYPES),
    linkpath: rarely([path()]),
    mode: rarely([0o120777, 0o040755, 0o010644]),
    size: rarely([0, 1, 513, 2 ** 31]),
  }));
}

/** A header with a wrong checksum is refused before any of its fields is read. */
function withChecksum(tar) {
  if (tar.length < 512) return tar;
  const sum = tar
    .fill(" ", 148, 156)
    .subarray(0, 512)
    .reduce((total, byte) => total + byte, 0);
  tar.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  return tar;
}

function tar(random) {
  let bytes = plainTarOf(entries(random));
  if (random.chance(0.4))
    bytes = withChecksum(Buffer.concat([mutateBytes(random, bytes.subarray(0, 265)), bytes.subarray(265)]));
  if (random.chance(0.1)) bytes = gzipSync(bytes);
  return random.chance(0.2) ? mutateBytes(random, bytes) : bytes;
}

function zip(random) {
  const bytes = zipOf(entries(random));
  return random.chance(0.6) ? mutateBytes(random, bytes) : bytes;
}

export async function archiveTargets(load) {
  const { openArtifact } = await load("artifact/open.js");
  const { digestTree } = await load("artifact/digest.js");
  const run = async (archive) => {
    const tree = await openArtifact({ archive });
    for (const path of tree.paths) {
      assert.doesNotMatch(path, /(^|\/)\.{0,2}(\/|$)|[\\\0]/, "no path leaves the tree");
      tree.text(path);
    }
    digestTree(tree);
  };
  return [
    { name: "archive tar", share: 20, make: tar, run },
    { name: "archive zip", share: 15, make: zip, run },
  ];
}
