import { stringify } from "smol-toml";
import { expect } from "vitest";
import type { InlineFile } from "../../../../src/artifact/inline.js";
import { statusOf } from "../../../support/manifest.js";

type Files = Record<string, InlineFile>;

export interface Case {
  files: Files;
  /** Paths with spaces between them. Those that `files` lacks are added. */
  installed?: string;
  unknown?: string;
  outside?: string;
}

export function pyproject(
  backend: string | undefined,
  tool: object = {},
  project: object = {},
  requires: string[] = [],
) {
  const system = backend && { "build-system": { requires, "build-backend": backend } };
  return { "pyproject.toml": stringify({ ...system, project: { name: "sample", version: "1.0", ...project }, tool }) };
}

export const setupPy = (keywords: string, before = "") => ({
  "setup.py": `import os\nfrom setuptools import *\n${before}\nsetup(${keywords})\n`,
});

export function check({ files, ...lists }: Case) {
  const expected = Object.entries(lists).flatMap(([status, paths]) => paths.split(" ").map((path) => [path, status]));
  const empty = Object.fromEntries(expected.map(([path]) => [path, ""]));
  const status = statusOf({ ...empty, ...files }, { routes: ["python"] });
  expect(Object.fromEntries(expected.map(([path]) => [path, status[path as string]]))).toEqual(
    Object.fromEntries(expected),
  );
}

export const cases = (table: Record<string, Case>) => Object.entries(table);
