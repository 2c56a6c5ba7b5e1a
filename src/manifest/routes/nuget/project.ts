import { ancestorsOf, childOf, nameOf, parentOf } from "../../../artifact/paths.js";
import { absolute } from "../../effects/text.js";
import { Unreadable } from "../../tree/budget.js";
import type { Tree } from "../../tree/tree.js";
import { pathsNamed } from "../named-paths.js";
import { at, descendants, type Element, expander, readXml } from "../project-files.js";

const IMPLICIT = ["Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"];
const TEST_SDK = /^(?:Microsoft\.NET\.Test\.Sdk|MSTest(?:\.Sdk\b.*)?|TUnit|xunit\.v3)$/i;

/** An MSBuild project with all that it imports. No condition is evaluated, so a property may have several values. */
export class Project {
  readonly file: string;
  readonly root: string;
  readonly documents: Element[] = [];
  readonly #tree: Tree;
  readonly #properties = new Map<string, string[]>();
  readonly #expand: (text: string) => string[];

  constructor(tree: Tree, file: string) {
    this.#tree = tree;
    this.file = file;
    this.root = parentOf(file);
    this.#properties
      .set("msbuildprojectdirectory", [absolute(this.root)])
      .set("projectdir", [`${absolute(this.root)}/`])
      .set("msbuildprojectname", [nameOf(file).replace(/\.\w+$/, "")]);
    this.#expand = expander(tree, /\$\(([\w.-]{1,200})\)/, (name) => this.#properties.get(name.toLowerCase()) ?? []);
    const implicit = ancestorsOf(file).flatMap((folder) => IMPLICIT.map((name) => childOf(folder, name)));
    const files = new Set([file, ...implicit.filter((path) => tree.indexOf(path) >= 0)]);
    for (const each of files) this.#add(readXml(tree, each), files);
  }

  get elements(): Element[] {
    return descendants(this.documents);
  }

  /** The value that no condition guards, the project's own first. */
  property(name: string): string | undefined {
    const found = this.#unconditional("PropertyGroup").find((each) => each.name.toLowerCase() === name.toLowerCase());
    return found && this.expand(found.text, found)[0];
  }

  get isTest(): boolean {
    const packages = this.#unconditional("ItemGroup").filter(({ name }) => name === "PackageReference");
    const names = [this.documents[0]?.attributes.Sdk, ...packages.map(({ attributes }) => attributes.Include)];
    const isTest = this.property("IsTestProject") ?? String(names.some((name) => TEST_SDK.test(name ?? "")));
    const packs = at(this.documents.slice(0, 1), "PropertyGroup/IsPackable").some(({ text }) => /true/i.test(text));
    return /true/i.test(isTest) && !packs;
  }

  /** The patterns of sources that the project itself surely takes out of the default ones. */
  get removed(): string[] {
    return this.#unconditional("ItemGroup")
      .filter(({ name, file }) => name === "Compile" && file === this.file)
      .flatMap(({ attributes }) => attributes.Remove?.split(";") ?? [])
      .filter((pattern) => !/[$@%[{(]/.test(pattern));
  }

  expand(text: string, { file }: Element): string[] {
    return this.#expand(withOwnFolder(text, file));
  }

  /** What a list of paths names. One whose start is not known may start from any folder above the project. */
  paths(list: string, element: Element, base = this.root): string[] {
    return this.expand(list, element)
      .flatMap((text) => text.split(";"))
      .flatMap((value) => {
        const known = value.trim().replace(/^\$\(\[.*\)(?=[^()]*$)/, "$(Function)");
        return pathsNamed(this.#tree, known, /^[$\uE001]/.test(known) ? ancestorsOf(this.file) : [base]);
      });
  }

  #unconditional(group: string): Element[] {
    const isSure = ({ attributes }: Element): boolean => attributes.Condition === undefined;
    return at(at(this.documents, group).filter(isSure), "*").filter(isSure);
  }

  #add(document: Element, files: Set<string>): void {
    if (document.name !== "Project") throw new Unreadable(`${document.file} is no MSBuild project`);
    this.documents.push(document);
    const elements = descendants([document]);
    const groups = elements.filter(({ name }) => name === "PropertyGroup");
    for (const { name, text, file } of at(groups, "*")) {
      const key = name.toLowerCase();
      this.#properties.set(key, [...(this.#properties.get(key) ?? []), withOwnFolder(text, file)]);
    }
    // An import's path can use a property of any file that was read, so all are looked at again.
    for (const element of this.elements.filter(({ name }) => name === "Import")) {
      const written = element.attributes.Project ?? "";
      const above = /GetPathOfFileAbove\(\W?([\w.-]+)/.exec(written)?.[1];
      for (const path of this.paths(above ? `$(Above)/${above}` : written, element, parentOf(element.file)))
        if (this.#tree.indexOf(path) >= 0) files.add(path);
    }
  }
}

function withOwnFolder(text: string, file: string): string {
  return text.replace(/\$\(MSBuildThisFileDirectory\)/gi, () => `${absolute(parentOf(file))}/`);
}
