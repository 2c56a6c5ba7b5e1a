import { expect, test } from "vitest";
import { manifestOf, pathsThatAre, statusOf } from "../../../support/manifest.js";

const project = (content = "", sdk = "Microsoft.NET.Sdk") => `<Project Sdk="${sdk}">${content}</Project>`;
const items = (content) => `<ItemGroup>${content}</ItemGroup>`;
const others = ["docs/a.md", "examples/B.cs", "lib/docs/c.json"];
const base = {
  "lib/A.cs": "",
  "Directory.Build.props": "<Project><PropertyGroup><Top>$(MSBuildThisFileDirectory)</Top></PropertyGroup></Project>",
  ...Object.fromEntries(others.map((path) => [path, ""])),
};

test.each([
  [project(), []],
  [project("", "Microsoft.NET.Sdk.Web"), ["lib/docs/c.json"]],
  [project("", "Mystery.Sdk"), ["lib/docs/c.json"]],
  [project(items('<Compile Include="..\\examples\\**\\*.cs" />')), ["examples/B.cs"]],
  [project(items('<None Include="$(top)docs/*;docs/c.json" Pack="true" />')), ["docs/a.md", "lib/docs/c.json"]],
  [project(items('<None Include="$(SolutionDir)docs/a.md" Pack="true" />')), ["docs/a.md"]],
  [project(items(`<None Include="$([System.IO.Path]::Combine('..', 'examples'))" />`)), ["examples/B.cs"]],
  [project('<Target Name="a"><Exec Command="cp ../docs/a.md $(OutDir)" /></Target>'), ["docs/a.md"]],
  ["<Project", others],
])("%s takes %j besides its sources", (text, taken) => {
  expect(pathsThatAre("outside", { ...base, "lib/L.csproj": text })).toEqual(
    others.filter((path) => !taken.includes(path)),
  );
});

test.each([
  ['<Compile Remove="tests\\**" />', "outside"],
  ['<Compile Remove="tests/**" Condition="$(Slim)" />', "installed"],
  ["", "installed"],
])("with %j, tests in the project's own folder are %s", (item, status) => {
  expect(statusOf({ "L.csproj": project(items(item)), "tests/T.cs": "" })["tests/T.cs"]).toBe(status);
});

test("a package is named by its id and holds what it refers to, and a test project is none", () => {
  const files = {
    "app/App.csproj": project(
      `<PropertyGroup><PackageId>My.App</PackageId></PropertyGroup>${items('<ProjectReference Include="..\\samples\\core\\Core.csproj" />')}`,
    ),
    "samples/core/Core.csproj": project(),
    "samples/core/A.cs": "",
    "App.Checks/C.csproj": project(items('<PackageReference Include="Microsoft.NET.Test.Sdk" />')),
  };
  expect(manifestOf(files).installs).toMatchObject([{ id: "nuget:app", name: "My.App" }]);
  expect(pathsThatAre("outside", files)).toEqual(["App.Checks/C.csproj"]);
});

test("a resource file embeds the files that it links to", () => {
  const files = { ...base, "lib/L.csproj": project(), "lib/R.resx": "<value>..\\docs\\a.md;System.String</value>" };
  expect(pathsThatAre("outside", files)).toEqual(["examples/B.cs", "lib/docs/c.json"]);
});
