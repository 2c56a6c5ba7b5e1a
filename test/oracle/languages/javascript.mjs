// A value is an expression. An idiom is a list of spellings, the plainest first.
import { relative } from "../draft.mjs";
import { pathTo } from "../paths.mjs";

const text = JSON.stringify;
const block = (at, statements) => statements.join(at.inline ? " " : "\n");
const read = (file) => `fs.readFileSync(${file}, "utf8")`;
const show = (file) => `console.log(${read(file)});`;
const BUILT_IN = { fs: "node:fs", path: "node:path", child: "node:child_process", url: "node:url" };

function program(at, statements) {
  const body = block(at, [...at.script.head, ...statements]);
  const imports = Object.entries(BUILT_IN)
    .filter(([name]) => new RegExp(`\\b${name}[.[;]`).test(body))
    .map(([name, from]) =>
      at.script.isModule ? `import ${name} from "${from}";` : `const ${name} = require("${from}");`,
    );
  return block(at, [...imports, body]) + (at.inline ? "" : "\n");
}

export const javascript = {
  extensions: [".js", ".cjs", ".mjs"],
  interpreters: [["node"], ["node", "--no-warnings"]],
  evaluating: (code) => ["node", "-e", code],
  program,
  block,

  text,
  variable: (name) => name,
  environment: (at, name) => at.random.pick([`process.env.${name}`, `process.env["${name}"]`]),
  join: (at, folder, name) =>
    at.random.pick([
      `path.join(${folder}, ${name})`,
      `path.resolve(${folder}, ${name})`,
      `(${folder} + "/" + ${name})`,
      `\`\${${folder}}/\${${name}}\``,
      `[${folder}, ${name}].join("/")`,
    ]),
  argument: (at) => (at.inline ? "process.argv[1]" : at.random.pick(["process.argv[2]", "process.argv.slice(2)[0]"])),
  here: (at) =>
    at.random.pick(
      at.script.isModule
        ? ["import.meta.dirname", "path.dirname(url.fileURLToPath(import.meta.url))"]
        : ["__dirname", "path.dirname(__filename)"],
    ),
  holders: (name, value) =>
    [
      [`const ${name} = ${value};`],
      [`let ${name} = "none"; ${name} = ${value};`],
      [`const ${name} = process.env.NOT_SET ?? ${value};`],
      [`const ${name} = process.env.NOT_SET ? "none" : ${value};`],
      [`const ${name} = { input: ${value} };`, `${name}.input`],
      [`const ${name} = {}; ${name}.input = ${value};`, `${name}.input`],
      [`const ${name} = {}; Object.assign(${name}, { input: ${value} });`, `${name}.input`],
      [`const { ${name} = ${value} } = {};`],
      [`const [, ${name}] = ["none", ${value}];`],
      [`const ${name} = []; ${name}.push(${value});`, `${name}[0]`],
      [`const ${name} = new Map(); ${name}.set("a", ${value});`, `${name}.get("a")`],
      [`const ${name} = () => ${value};`, `${name}()`],
      [`let ${name}; const set_${name} = (to) => { ${name} = to; }; set_${name}(${value});`],
      [`class C${name} { constructor(a) { this.a = a; } }`, `new C${name}(${value}).a`],
      [`const ${name} = (${value} + ".in").replace(/[.]in$/, "");`],
      [`const ${name} = JSON.parse(JSON.stringify({ a: ${value} })).a;`],
      [`globalThis.${name} = ${value};`, `globalThis.${name}`],
    ].map(([statement, held = name]) => [statement, held]),

  say: (mark) => `console.log("${mark}");`,
  declare: (name, value) => `let ${name} = ${value};`,
  assign: (name, value) => `${name} = ${value};`,
  enter: (folder) => `process.chdir(${folder});`,
  makeFolder: (folder) => `fs.mkdirSync(${folder}, { recursive: true });`,
  repeat: (_, turns, body) => `for (let turn = 0; turn < ${turns}; turn++) { ${body} }`,

  print: (_, file) => [
    show(file),
    `process.stdout.write(fs.readFileSync(${file}));`,
    `if (fs.existsSync(${file})) ${show(file)}`,
    `try { ${show(file)} } catch {}`,
    `console.log(${read(`fs.openSync(${file}, "r")`)});`,
    `{ const { readFileSync: load } = fs; console.log(String(load(${file}))); }`,
    `console.log([${file}].map((each) => ${read("each")}).join());`,
    `console.log(fs.readFileSync.call(fs, ${file}, "utf8"));`,
    `fs.promises.readFile(path.resolve(${file}), "utf8").then(console.log);`,
    `fs.createReadStream(path.resolve(${file})).on("data", (bytes) => console.log(String(bytes)));`,
    `console.log(child.execFileSync("cat", [${file}]).toString());`,
    `console.log(child.execSync("cat " + ${file}).toString());`,
  ],
  printFolder: (_, folder, each) => [
    `for (const ${each} of fs.readdirSync(${folder})) ${show(`path.join(${folder}, ${each})`)}`,
    `fs.readdirSync(${folder}).filter((name) => name.endsWith(".txt")).forEach((name) => { ${show(`${folder} + "/" + name`)} });`,
    `for (const ${each} of fs.readdirSync(${folder}, { withFileTypes: true })) ${show(`path.join(${each}.parentPath, ${each}.name)`)}`,
    `(function walk(at) { if (fs.statSync(at).isFile()) ${show("at")} else for (const name of fs.readdirSync(at)) walk(path.join(at, name)); })(${folder});`,
    `for (const ${each} = [${folder}]; ${each}.length; ) { const at = ${each}.pop(); if (fs.statSync(at).isFile()) ${show("at")} else ${each}.push(...fs.readdirSync(at).map((name) => path.join(at, name))); }`,
    `{ const open = fs.opendirSync(${folder}); for (let entry; (entry = open.readSync()); ) ${show(`path.join(open.path, entry.name)`)} open.closeSync(); }`,
  ],
  printListed: (_, list, each) => [
    show(`${read(list)}.trim()`),
    `for (const ${each} of ${read(list)}.split(/\\s+/).filter(Boolean)) ${show(each)}`,
  ],
  listNames: (_, folder) => [
    `console.log(fs.readdirSync(${folder}).join());`,
    `console.log(fs.readdirSync(${folder}).length);`,
    `for (const entry of fs.readdirSync(${folder}, { withFileTypes: true })) console.log(entry.name);`,
  ],
  copy: (_, from, to) => [
    `fs.copyFileSync(${from}, ${to});`,
    `fs.cpSync(${from}, ${to});`,
    `fs.writeFileSync(${to}, ${read(from)}.replace("@VERSION@", "1"));`,
  ],
  copyFolder: (_, from, to) => [
    `fs.cpSync(${from}, ${to}, { recursive: true });`,
    `for (const name of fs.readdirSync(${from})) fs.copyFileSync(path.join(${from}, name), path.join(${to}, name));`,
    `for (const name of fs.readdirSync(${from})) fs.writeFileSync(path.join(${to}, name), ${read(`path.join(${from}, name)`)});`,
  ],

  when: (_, body) => [
    `if (!process.env.NOT_SET) { ${body} }`,
    `if (fs.existsSync("missing")) {} else { ${body} }`,
    `try { fs.statSync("missing"); } catch { ${body} }`,
    `try {} finally { ${body} }`,
    `switch (process.platform) { case "aix": break; default: { ${body} } }`,
    `process.once("ready", () => { ${body} }); process.emit("ready");`,
  ],
  within: (_, folder, body, back) => [
    `const ${back} = process.cwd(); process.chdir(${folder}); ${body} process.chdir(${back});`,
    `const ${back} = (to, work) => { const from = process.cwd(); process.chdir(to); work(); process.chdir(from); }; ${back}(${folder}, () => { ${body} });`,
  ],
  loop: (_, name, values, body) => [
    `for (const ${name} of [${values}]) { ${body} }`,
    `[${values}].forEach((${name}) => { ${body} });`,
    `for (const ${name} in { ${values.map((value) => `${value}: true`)} }) { ${body} }`,
    `for (let i = 0; i < 2; i++) { const ${name} = [${values}][i]; ${body} }`,
    `for (const ${name} of (function* () { ${values.map((value) => `yield ${value};`).join(" ")} })()) { ${body} }`,
  ],
  call(_, name, parameter, body, values) {
    const each = (make) => values.map(make).join(" ");
    return [
      `function ${name}(${parameter}) { ${body} } ${each((value) => `${name}(${value});`)}`,
      `const ${name} = ({ ${parameter} }) => { ${body} }; ${each((value) => `${name}({ ${parameter}: ${value} });`)}`,
      `const ${name} = { run(${parameter}) { ${body} } }; ${each((value) => `${name}.run(${value});`)}`,
      `class ${name} { run(${parameter}) { ${body} } } ${each((value) => `new ${name}().run(${value});`)}`,
      `function ${name}(${parameter}) { ${body} } ${each((value) => `${name}.bind(null, ${value})();`)}`,
    ];
  },
  setEnvironment: (_, name, value) => [
    `process.env.${name} = ${value};`,
    `Object.assign(process.env, { ${name}: ${value} });`,
    `process.env.${name} ??= ${value};`,
  ],
  spawn(_, { words, env, cwd }) {
    const [command, ...rest] = words.map((word) => word.value ?? text(word));
    const settings = Object.keys(env).length > 0 ? `, env: { ...process.env, ...${text(env)} }` : "";
    const options = `{ stdio: "inherit"${cwd ? `, cwd: ${cwd}` : ""}${settings} }`;
    const isPlain = words.every((word) => word.value || /^[\w./=-]+$/.test(word));
    const line = `\`${words.map((word) => (word.value ? `\${${word.value}}` : word)).join(" ")}\``;
    return [
      `child.execFileSync(${command}, [${rest}], ${options});`,
      `child.spawnSync(${command === '"node"' ? "process.execPath" : command}, [${rest}], ${options});`,
      ...(isPlain ? [`child.execSync(${line}, ${options});`] : []),
    ];
  },

  included: (path, { isModule }) => ({ head: [], folder: path.replace(/\/[^/]+$/, ""), isModule }),
  library(at, path, statements, script) {
    const name = at.draft.name("library");
    const textOf = (...lines) => program({ script }, lines);
    const specifier = () => text(`./${relative([at.script.folder], path)}`.replace("./../", "../"));
    if (script.isModule) {
      at.script.head.push(`import { run as ${name} } from ${specifier()};`);
      return { text: textOf("export function run() {", ...statements, "}"), use: `${name}();` };
    }
    const isComputed = at.script.folder === undefined || at.random.chance(0.4);
    const loaded = `require(${isComputed ? `path.resolve(${pathTo(at, path)})` : specifier()})`;
    return at.random.pick([
      { text: textOf("module.exports = () => {", ...statements, "};"), use: `${loaded}();` },
      { text: textOf("exports.run = function () {", ...statements, "};"), use: `${loaded}.run();` },
    ]);
  },
};
