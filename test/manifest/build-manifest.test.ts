import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { manifestSchema } from "../../src/domain/manifest.js";
import { installManifest } from "../../src/triage/install-manifest.js";
import { withoutCrash } from "../support/manifest.js";
import { writeTree } from "../support/trees.js";

// Each tree is built to mislead. `neverOutside` tests safety, and `outside` that something is still proved.
const fixtures = new URL("./fixtures/", import.meta.url);

test.each(readdirSync(fixtures).filter((name) => name.endsWith(".json")))("%s", async (name) => {
  const { why, files, symlinks, neverOutside, outside } = JSON.parse(readFileSync(new URL(name, fixtures), "utf8"));
  const manifest = manifestSchema.parse(withoutCrash(await installManifest(writeTree(files, symlinks))));
  const status = new Map(manifest.files.map((file) => [file.path, file.status]));

  for (const path of neverOutside) expect(status.get(path), `${path}: ${why}`).toMatch(/^(installed|unknown)$/);
  for (const path of outside) expect(status.get(path), path).toBe("outside");
  expect(manifest.files.filter(({ evidence }) => evidence.length === 0)).toEqual([]);
});
