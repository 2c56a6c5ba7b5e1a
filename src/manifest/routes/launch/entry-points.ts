import { childOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { followPythonModule } from "../../languages/python/index.js";
import type { Tree } from "../../tree/tree.js";

/** `name = "module:function"`, as pyproject.toml, setup.cfg and setup.py all spell it. */
const CONSOLE_SCRIPT = /(?<![\w.-])([\w.-]{1,99})["']? ?= ?["']?([\w.]{1,200}):[A-Za-z_][\w.]{0,99}(?=["'\s[]|$)/g;

/** The commands of the Python project in a folder, each with its module. */
export function consoleScripts(tree: Tree, folder: string): [command: string, module: string][] {
  const texts = ["pyproject.toml", "setup.cfg", "setup.py"].map((name) => tree.textIfAny(childOf(folder, name)));
  return [...texts.join("\n").matchAll(CONSOLE_SCRIPT)].map(([, command = "", module = ""]) => [command, module]);
}

/** An editable project's modules run where they lie in the clone, so they can find the rest of it. */
export function followEditableModule(module: string, folder: string, why: Why, ledger: Ledger): void {
  const searchPath = ["src", "lib", "python"].map((name) => childOf(folder, name));
  followPythonModule(module, why, ledger, folder, searchPath);
}
