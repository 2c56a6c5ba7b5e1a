import { expect } from "vitest";
import { installManifest } from "../../src/index.js";
import { checkManifest } from "./targets/manifests.mjs";

/** Fails on a crash inside the checker, which would otherwise pass as doubt. */
export async function statusOf(files) {
  const manifest = await installManifest({ files });
  checkManifest(manifest, files);
  expect(JSON.stringify(manifest.files)).not.toContain("Maximum call stack");
  return Object.fromEntries(manifest.files.map(({ path, status }) => [path, status]));
}

/** Takes an entry of a table in hostile-trees.mjs. */
export async function expectReached([, make]) {
  const status = await statusOf({ "docs/a.md": "", ...make() });
  expect(status["docs/a.md"]).toMatch(/installed|unknown/);
}
