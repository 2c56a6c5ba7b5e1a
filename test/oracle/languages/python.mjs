// A value is an expression. An idiom is a list of spellings, the plainest first.
import { posix } from "node:path";
import { pathTo } from "../paths.mjs";

const text = JSON.stringify;
const block = (_, statements) => statements.join("\n");
export const suite = (header, body) => `${header}:\n${body.replace(/^/gm, "    ")}`;
const show = (file) => `print(open(${file}).read())`;
const STANDARD = ["glob", "importlib", "io", "os", "pathlib", "runpy", "shutil", "subprocess", "sys"];

function program(at, statements) {
  const body = block(at, [...at.script.head, ...statements]);
  const imports = STANDARD.filter((name) => body.includes(`${name}.`)).map((name) => `import ${name}`);
  return `${block(at, [...imports, body])}\n`;
}

export const python = {
  extensions: [".py"],
  interpreters: [["python3"], ["python"], ["python3", "-u"]],
  evaluating: (code) => ["python3", "-c", code],
  program,
  block,

  text,
  variable: (name) => name,
  environment: (at, name) => at.random.pick([`os.environ["${name}"]`, `os.getenv("${name}")`]),
  join: (at, folder, name) =>
    at.random.pick([
      `os.path.join(${folder}, ${name})`,
      `str(pathlib.Path(${folder}) / ${name})`,
      `(${folder} + "/" + ${name})`,
      `("%s/%s" % (${folder}, ${name}))`,
      `"{}/{}".format(${folder}, ${name})`,
      `"/".join([${folder}, ${name}])`,
    ]),
  argument: () => "sys.argv[1]",
  here(at) {
    const name = at.draft.name("HERE");
    const ways = ["os.path.dirname(os.path.abspath(__file__))", "str(pathlib.Path(__file__).resolve().parent)"];
    at.script.head.push(`${name} = ${at.random.pick(ways)}`);
    return name;
  },
  holders: (name, value) =>
    [
      [`${name} = ${value}`],
      [`${name} = "none"\n${name} = ${value}`],
      [`${name} = os.environ.get("NOT_SET", ${value})`],
      [`${name} = os.getenv("NOT_SET") or ${value}`],
      [`${name} = "none" if os.getenv("NOT_SET") else ${value}`],
      [`_, ${name} = "none", ${value}`],
      [`${name} = {"input": ${value}}`, `${name}["input"]`],
      [`${name} = {}\n${name}.update(input=${value})`, `${name}["input"]`],
      [`${name} = []\n${name}.append(${value})`, `${name}[0]`],
      [`${name} = ""\n${name} += ${value}`, `f"{${name}}"`],
      [`${name} = lambda: ${value}`, `${name}()`],
      [suite(`class ${name}`, `input = ${value}`), `${name}.input`],
      [`${name} = (${value} + ".in")[:-3]`],
      [`${name} = os.path.splitext(${value} + "x.in")[0][:-1]`],
      [suite(`for ${name} in [${value}]`, "pass")],
    ].map(([statement, held = name]) => [statement, held]),

  say: (mark) => `print("${mark}")`,
  declare: (name, value) => `${name} = ${value}`,
  assign: (name, value) => `${name} = ${value}`,
  enter: (folder) => `os.chdir(${folder})`,
  makeFolder: (folder) => `os.makedirs(${folder}, exist_ok=True)`,
  repeat: (_, turns, body) => suite(`for turn in range(${turns})`, body),

  print: (_, file) => [
    show(file),
    suite(`with open(${file}, encoding="utf-8") as handle`, "print(handle.read())"),
    `print(pathlib.Path(${file}).read_text())`,
    `print([line for line in io.open(${file})])`,
    `print(os.read(os.open(${file}, os.O_RDONLY), 99))`,
    `print([handle.read() for handle in map(open, [${file}])])`,
    suite(`if os.path.exists(${file})`, show(file)),
    `${suite("try", show(file))}\n${suite("except OSError", "pass")}`,
    `print(subprocess.check_output(["cat", ${file}]))`,
    `print(os.popen("cat " + ${file}).read())`,
    `import fileinput\nprint(list(fileinput.FileInput([${file}])))`,
  ],
  printFolder: (_, folder, each) => [
    suite(`for ${each} in os.listdir(${folder})`, show(`os.path.join(${folder}, ${each})`)),
    suite(`for ${each} in glob.glob(${folder} + "/*.txt")`, show(each)),
    suite(`for ${each} in pathlib.Path(${folder}).rglob("*.txt")`, `print(${each}.read_text())`),
    `print([${each}.read_text() for ${each} in pathlib.Path(${folder}).iterdir()])`,
    suite(`for ${each} in os.scandir(${folder})`, show(`${each}.path`)),
    suite(`for top, _, names in os.walk(${folder})`, suite("for name in names", show("os.path.join(top, name)"))),
  ],
  printListed: (_, list, each) => [
    show(`open(${list}).read().strip()`),
    suite(`for ${each} in pathlib.Path(${list}).read_text().splitlines()`, show(each)),
  ],
  listNames: (_, folder) => [
    `print(os.listdir(${folder}))`,
    `print([entry.name for entry in pathlib.Path(${folder}).iterdir()])`,
    `print(len(glob.glob(${folder} + "/*")))`,
  ],
  copy: (_, from, to) => [
    `shutil.copy(${from}, ${to})`,
    `shutil.copyfile(${from}, ${to})`,
    `pathlib.Path(${to}).write_text(pathlib.Path(${from}).read_text())`,
  ],
  copyFolder: (_, from, to) => [
    `shutil.copytree(${from}, ${to}, dirs_exist_ok=True)`,
    suite(`for name in glob.glob(${from} + "/*")`, `shutil.copy(name, ${to})`),
  ],

  when: (_, body) => [
    suite('if not os.getenv("NOT_SET")', body),
    `${suite('if sys.platform == "aix"', "pass")}\n${suite("else", body)}`,
    `${suite("try", 'os.stat("missing")')}\n${suite("except OSError", body)}`,
    suite("while True", `${body}\nbreak`),
  ],
  within: (_, folder, body, back) => [
    `${back} = os.getcwd()\nos.chdir(${folder})\n${body}\nos.chdir(${back})`,
    `${back} = os.getcwd()\n${suite("try", `os.chdir(${folder})\n${body}`)}\n${suite("finally", `os.chdir(${back})`)}`,
  ],
  loop: (_, name, values, body) => [
    suite(`for ${name} in [${values}]`, body),
    suite(`for _, ${name} in enumerate((${values}))`, body),
    suite(`for ${name} in {${values.map((value) => `${value}: 1`)}}`, body),
    `${name}_left = [${values}]\n${suite(`while ${name}_left`, `${name} = ${name}_left.pop()\n${body}`)}`,
  ],
  call(at, name, parameter, body, values) {
    const plain = suite(`def ${name}(${parameter})`, body);
    const method = suite(`class ${name}`, suite(`def run(self, ${parameter})`, body));
    return [
      [plain, ...values.map((value) => `${name}(${value})`)],
      [plain, ...values.map((value) => `${name}(**{"${parameter}": ${value}})`)],
      [plain, `list(map(${name}, [${values}]))`],
      [method, ...values.map((value) => `${name}().run(${value})`)],
    ].map((statements) => block(at, statements));
  },
  setEnvironment: (_, name, value) => [
    `os.environ["${name}"] = ${value}`,
    `os.environ.update(${name}=${value})`,
    `os.environ.setdefault("${name}", ${value})`,
  ],
  spawn(_, { words, env, cwd }) {
    const list = words.map((word) => word.value ?? text(word));
    const settings = Object.keys(env).length > 0 ? `, env={**os.environ, **${text(env)}}` : "";
    const options = `${cwd ? `, cwd=${cwd}` : ""}${settings}`;
    const isPlain = words.every((word) => word.value || /^[\w./=-]+$/.test(word));
    return [
      `subprocess.run([${list}], check=True${options})`,
      `subprocess.check_call([${list.with(0, list[0].replace(/^"python3?"$/, "sys.executable"))}]${options})`,
      `subprocess.Popen([${list}]${options}).wait()`,
      ...(isPlain ? [`subprocess.call(" ".join([${list}]), shell=True${options})`] : []),
      ...(isPlain && !options ? [`os.system(" ".join([${list}]))`] : []),
    ];
  },

  included: (path) => ({ head: [], folder: posix.dirname(path) }),
  library(at, path, statements, script) {
    const name = posix.basename(path, ".py");
    const asModule = (use) => ({
      text: program({ script }, [suite("def run()", block(at, statements))]),
      use: [`sys.path.insert(0, os.path.abspath(${pathTo(at, script.folder)}))`, use],
    });
    const asScript = (use) => ({ text: program({ script }, statements), use: use(pathTo(at, path)) });
    return at.random.pick([
      () => asModule(`import ${name}\n${name}.run()`),
      () => asModule(`from ${name} import run as ${name}_run\n${name}_run()`),
      () => asModule(`importlib.import_module("${name}").run()`),
      () => asScript((file) => `runpy.run_path(${file})`),
      () => asScript((file) => `exec(open(${file}).read(), {"__file__": ${file}})`),
    ])();
  },
};
