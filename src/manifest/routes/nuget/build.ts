import { ancestorsOf, childOf, nameOf, parentOf, relativeTo } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import { pathsInText, pathsNamed, takePaths } from "../named-paths.js";
import { at, descendants, type Element, readXml } from "../project-files.js";
import type { Project } from "./project.js";

const SOURCES = /\.(?:cs|vb|resx)$/i;
const WEB_CONTENT = /\.(?:json|config|razor|cshtml|css|js|ts|xaml)$|^wwwroot\//i;
/** What each SDK takes from anywhere in the project's folder, besides the sources. */
const SDKS = new Map([
  ["Microsoft.NET.Sdk", /\.xaml$/i],
  ["Microsoft.NET.Sdk.Web", WEB_CONTENT],
  ["Microsoft.NET.Sdk.Worker", WEB_CONTENT],
  ["Microsoft.NET.Sdk.Razor", WEB_CONTENT],
]);
const SET_UP = ["global.json", "nuget.config", "NuGet.config", "NuGet.Config", "Directory.Build.rsp"];
/** Items that name a package, a namespace or a project, and no file. */
const NO_FILE =
  /^(?:(?:Global)?Package\w*(?:Reference|Version)|(?:Project|Framework)Reference|Using|InternalsVisibleTo)$/;
const LINKED_RESOURCE = /<value>([^<;]{1,300});/g;
const PACKED = /^(?:Compile|EmbeddedResource|Content)$/;

const whyOf = ({ name, file, line }: Element): Why => ({ rule: `<${name}> names it`, file, line });

/** What `dotnet pack` and `dotnet publish` read for one project. */
export function buildProject(project: Project, ledger: Ledger): void {
  const { file, root, documents, elements } = project;
  const { tree } = ledger;
  const named = ledger.doubtful("named");
  for (const document of documents) ledger.installed(document.file, { rule: "describes the build", file });
  for (const folder of ancestorsOf(file))
    for (const name of SET_UP) ledger.unknown(childOf(folder, name), { rule: "sets the build up", file });
  takeDefaultItems(project, ledger);

  const within = (group: string): Element[] =>
    at(
      elements.filter(({ name }) => name === group),
      "*",
    );
  const sure = new Set(
    at(documents, "ItemGroup").flatMap((group) => (group.attributes.Condition ? [] : group.children)),
  );
  for (const item of within("ItemGroup").filter(({ name }) => !NO_FILE.test(name))) {
    const { Include = "", Update = "", Condition, Exclude } = item.attributes;
    const isSure = sure.has(item) && PACKED.test(item.name) && !Condition && !Exclude && !/[$@%]/.test(Include);
    for (const path of project.paths(`${Include};${Update}`, item))
      (isSure ? ledger : named).installed(path, whyOf(item));
    for (const hint of at(item, "HintPath")) takePaths(project.paths(hint.text, hint), whyOf(hint), named);
    takePaths(project.paths(item.attributes.HintPath ?? "", item), whyOf(item), named);
  }
  for (const property of within("PropertyGroup")) {
    // A folder counts where an item uses it.
    const files = project.paths(property.text, property).filter((path) => tree.indexOf(path) >= 0);
    if (!/exclude|\*/i.test(property.name + property.text)) takePaths(files, whyOf(property), named);
    for (const nuspec of files.filter((path) => path.endsWith(".nuspec"))) doubtNuspec(nuspec, project, named);
  }
  for (const element of elements) {
    // What a property function makes of its arguments is not worked out.
    for (const text of [element.text, element.attributes.Include ?? ""].filter((each) => each.includes("$([")))
      takePaths(pathsInText(tree, text.replace(/\$\(\[/g, " "), ancestorsOf(file)), whyOf(element), named);
    if (element.name === "UsingTask")
      ledger.unknown(root, { ...whyOf(element), rule: "defines a task of its own" }, "unknown_tool");
  }
  for (const task of within("Target").filter(({ name }) => !/^(?:Message|Warning|Error|\w+Group)$/.test(name)))
    followTask(task, project, named);
}

/** Packages can bring rules of their own for the project's folder, so only its docs, examples and tests are ruled out. */
function takeDefaultItems({ file, root, documents, removed, elements }: Project, ledger: Ledger): void {
  const { tree, folders } = ledger;
  const content = SDKS.get(documents[0]?.attributes.Sdk ?? "");
  if (!content || elements.some(({ name }) => name === "Sdk"))
    ledger.unknown(root, { rule: "has an SDK that is not modelled", file }, "not_modelled");
  const globs = removed.map((pattern) => compileGlob(pattern.trim().replaceAll("\\", "/")));
  const compiled = { rule: "the sources in a project's folder are compiled", file };
  const beside = { rule: "lies in the project's folder, where the SDK or a package may take it", file };
  for (const path of tree.filesUnder(root)) {
    const relative = relativeTo(root, path);
    const isAside = sideFolderAbove(folders, relative) !== undefined || relative.startsWith(".github/");
    const isRemoved = !/\.resx$/i.test(path) && globs.some((glob) => glob.matches(relative));
    if (SOURCES.test(nameOf(path)) && !isRemoved) ledger.installed(path, compiled);
    else if (!isAside || content?.test(relative) || tree.unusual.has(path)) ledger.unknown(path, beside);
    for (const [, file = ""] of /\.resx$/i.test(path) ? tree.textIfAny(path).matchAll(LINKED_RESOURCE) : [])
      takePaths(pathsNamed(tree, file, [parentOf(path)]), { rule: "embeds it", file: path }, ledger.doubtful("named"));
  }
}

function followTask(task: Element, project: Project, ledger: Ledger): void {
  const { Command, WorkingDirectory = ".", Condition: _, ...inputs } = task.attributes;
  const folders = project.paths(WorkingDirectory, task);
  for (const line of Command === undefined ? [] : project.expand(Command, task))
    for (const cwd of folders.length > 0 ? folders : [project.root])
      ledger.spawn(line.replaceAll("\\", "/"), cwd, { ...whyOf(task), rule: "<Exec> runs it" });
  for (const [name, value] of Object.entries(inputs))
    if (!/^Destination/.test(name)) takePaths(project.paths(value, task), whyOf(task), ledger);
}

/** Without a list of files, it packs its whole folder. */
function doubtNuspec(nuspec: string, { root }: Project, ledger: Ledger): void {
  const document = readXml(ledger.tree, nuspec);
  if (at(document, "files").length === 0) ledger.installed(parentOf(nuspec), whyOf(document));
  for (const element of descendants([document])) {
    const source = element.attributes.src?.replace(/\$\w+\$/g, "$(Token)") ?? "";
    takePaths(pathsNamed(ledger.tree, source, [parentOf(nuspec), root]), whyOf(element), ledger);
  }
}
