import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf } from "../../../artifact/paths.js";
import { manifestAt, settingOf } from "../../routes/cargo/manifest.js";
import { Setting } from "../../routes/python/setting.js";
import type { Found } from "../../routes/route.js";
import { readJson, textOf } from "../../tree/json.js";
import { objectOf } from "../../tree/jsonc.js";
import type { Tree } from "../../tree/tree.js";

export const PYTHON_METADATA = /^(?:[^/]+\.dist-info\/METADATA|PKG-INFO)$/;
const VERSION_MODULE = /(?:^|\/)(?:__init__|_*version_*|__about__)\.py$/;

/** A wheel or an sdist says what it is in its metadata. */
export function pythonField(archive: FileTree, field: "Name" | "Version"): string | undefined {
  const file = archive.paths.find((path) => PYTHON_METADATA.test(path));
  return file && new RegExp(`^${field}: *(\\S+)`, "m").exec(archive.text(file) ?? "")?.[1];
}

/** The version that a package's files state. `modules` may hold it where a Python project leaves it to its code. */
export function versionAt(
  tree: Tree,
  route: Found["route"],
  root: string,
  modules: readonly string[] = [],
): string | undefined {
  if (route === "cargo") {
    const manifest = manifestAt(tree, root);
    return manifest && textOf(settingOf(tree, manifest, "version").value);
  }
  if (route !== "python")
    return textOf(objectOf(readJson(tree, childOf(root, route === "npm" ? "package.json" : "manifest.json"))).version);
  const pyproject = Setting.read(tree, childOf(root, "pyproject.toml"));
  const files = [
    childOf(root, "setup.cfg"),
    childOf(root, "setup.py"),
    ...modules.filter((path) => VERSION_MODULE.test(path)),
  ];
  return (
    pyproject.at("project", "version").or(pyproject.at("tool", "poetry", "version")).text ??
    files.flatMap(
      (file) => /\b(?:__version__|version)(?:: str)? ?= ?["']?(\d[\w.+!-]*)/.exec(tree.textIfAny(file))?.[1] ?? [],
    )[0]
  );
}
