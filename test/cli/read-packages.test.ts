import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findPackages } from "../../src/cli/read-packages.js";
import { scratchFolder } from "../support/trees.js";

function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const packageIn = (folder) => ({ [`${folder}/artifact.tgz`]: "bytes", [`${folder}/reports/scan.json`]: "{}" });

/** Each package's subject, or why it cannot be loaded. */
async function subjectsIn(path) {
  const loading = (await findPackages(path)).map(({ load }) => load());
  return (await Promise.allSettled(loading)).map(({ value, reason }) => value?.request.subject ?? reason.message);
}

test("a folder's name gives the subject, also below a scope and beside a request.json", async () => {
  const folder = folderOf({
    ...packageIn("@tide/mcp@1.4.0"),
    ...packageIn("renamed@2.0.0"),
    "renamed@2.0.0/request.json": '\ufeff{"subject": {"name": "io.example/tide"}}',
    "stray-1.0.0.tgz": "bytes",
    "README.md": "No package.",
  });
  const renamed = { name: "io.example/tide", version: "2.0.0" };
  expect(await subjectsIn(folder)).toEqual([
    { name: "@tide/mcp", version: "1.4.0" },
    renamed,
    expect.stringContaining("needs a folder of its own"),
  ]);
  expect(await subjectsIn(join(folder, "renamed@2.0.0"))).toEqual([renamed]);
});

const ENTRY = { subject: { name: "tide" }, artifact: "p/artifact.tgz", reports: ["p/reports"] };
const [LINE, INDENTED] = [JSON.stringify(ENTRY), JSON.stringify(ENTRY, null, 2)];
const listOf = (text) => join(folderOf({ ...packageIn("p"), list: text }), "list");

test.each([
  ["lines, as Windows writes them", Buffer.from(`\ufeff${LINE}\r\n\r\n${LINE}\r\n`, "utf16le"), 2],
  ["an array", JSON.stringify([ENTRY, ENTRY], null, 2), 2],
  ["one indented object", INDENTED, 1],
])("a list may be %s", async (_, text, count) => {
  expect(await subjectsIn(listOf(text))).toEqual(Array(count).fill(ENTRY.subject));
});

test("a bad line fails alone, and what is no list fails once", async () => {
  expect(await subjectsIn(listOf(`{\n${LINE}`))).toEqual([expect.stringContaining("is not JSON"), ENTRY.subject]);
  await expect(findPackages(listOf(`${INDENTED}\n${INDENTED}`))).rejects.toThrow("is neither a JSON array nor a line");
});
