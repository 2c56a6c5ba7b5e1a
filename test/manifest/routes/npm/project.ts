import { expect } from "vitest";
import type { InlineFile } from "../../../../src/artifact/inline.js";
import { statusOf } from "../../../support/manifest.js";

export type Files = Record<string, InlineFile>;

/** Files that every project has, and that nothing reaches unless a test says so. */
const BYSTANDERS = ["docs/guide.md", "docs/deep/more.md", "examples/demo.js", "test/a.test.js", "AGENTS.md"];

export const json = (fields: object) => JSON.stringify(fields, null, 2);

export const project = (fields: object, files: Files = {}): Files => ({
  ...Object.fromEntries(BYSTANDERS.map((path) => [path, ""])),
  "package.json": json({ name: "sample", version: "1.0.0", files: [], ...fields }),
  ...files,
});

/** The docs, examples and tests that are not outside, in order. */
export const reached = (files: Files) =>
  Object.entries(statusOf(files))
    .filter(([path, status]) => /^(docs|examples|test)\/|^AGENTS/.test(path) && status !== "outside")
    .map(([path]) => path);

/** `expected` lists paths, with `docs` for both of its bystanders and `*` for every file. */
export function expectReached(files: Files, expected: string) {
  const wanted = expected.split(" ").filter(Boolean);
  const all = Object.keys(files).filter((path) => /^(docs|examples|test)\/|^AGENTS/.test(path));
  const paths = wanted.flatMap((word) =>
    word === "*" ? all : word === "docs" ? all.filter((path) => path.startsWith("docs/")) : word,
  );
  expect(reached(files)).toEqual([...new Set(paths)].sort());
}
