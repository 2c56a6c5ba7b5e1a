/** Scripts that lie at the root of `TREE`. test/full runs them, to confirm that each does what it is listed for. */
export const TREE = {
  "sample/__init__.py": '__version__ = "1.0"\n',
  "docs/guide.md": "MARKER\n",
  "docs/other.md": "",
  "examples/demo.py": "",
  "tests/test_a.py": "",
  "tools/__init__.py": "",
  "tools/reader.py":
    'import os\n\ndef read(*parts):\n    return open(os.path.join(*parts)).read()\n\nif __name__ == "__main__":\n    read("do" + "cs", "guide.md")\n',
  "tools/eager.py": 'import pathlib\n(pathlib.Path(__file__).resolve().parents[1] / "docs" / "guide.md").read_text()\n',
  "tools/relative.py": 'from .reader import read as load\nload("docs", "guide.md")\n',
  "bin/show.py":
    'import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("file")\nopen(parser.parse_args().file)\n',
  "bin/suffix.py": 'import sys\nopen(sys.argv[1] + ".md")\n',
  "tools/run.sh": "cat docs/guide.md\n",
  "tools/__main__.py": "from . import eager\n",
  "list.json": '["docs/guide.md"]',
};

export const PRELUDE = `import glob, importlib.util, json, os, runpy, shutil, subprocess, sys, tarfile
from pathlib import Path
here = os.path.abspath(os.path.dirname(__file__))
`;

const scripts = (text: string) => text.trim().split(/\n---\n/);

/** Each reads docs/guide.md by a path that can be worked out. */
export const EXACT = scripts(String.raw`
open(os.path.join(here, "docs", "guide.md"))
---
(Path(__file__).parent / "docs" / "guide.md").read_text()
---
Path(here, "docs").joinpath("guide.md").open()
---
Path("docs/other.md").with_name("guide.txt").with_suffix(".md").read_bytes()
---
open(f"{here}/docs/{'guide'}.md")
---
open("%s/%s.md" % ("docs", "guide"))
---
open("%(a)s/guide.md" % {"a": "docs"})
---
open("{}/{name}.md".format("docs", name="guide"))
---
open("do" "cs" + os.sep + "\x67uide.md")
---
open("/".join(["docs", "guide.md"]))
---
open("docs.guide".replace(".", "/") + ".md")
---
open(os.path.join(*"docs:guide.md".split(":")))
---
open(os.path.join(here, "..", os.path.basename(here), "docs", "guide.md"))
---
from os.path import *
open(join(dirname(__file__), "docs", "guide.md"))
---
from os import path as p
import io
io.open(file=p.join("docs", "guide.md"), mode="rb")
---
def read(*names, **options):
    return open(os.path.join(here, *names), **options).read()
read("docs", "guide.md", encoding="utf8")
---
def read(name, folder="docs"):
    with (
        open(os.path.join(folder, name)) as first,  # a comment with ) and :
        open(os.devnull, "w") as second,
    ):
        return first.read()
read(name="guide.md")
---
folder = "examples"
if len(sys.argv) < 5:
    folder = "docs"
open(folder + "/guide.md")
---
folder = "examples"
def choose():
    global folder
    folder = "docs"
choose()
open(folder + "/guide.md")
---
try:
    folder = "docs"
    raise OSError
    folder = "examples"
except OSError:
    open(folder + "/guide.md")
---
for folder, name in [("sample", "__init__.py"), ("docs", "guide.md")]:
    open(os.path.join(folder, name))
---
previous = "sample/__init__.py"
for name in ["guide.md", "other.md"]:
    open(previous)
    previous = "docs/" + name
---
names = {}
names["a"] = "guide"
[open("docs/" + name + ".md") for key, name in names.items()]
---
files = []
alias = files
alias += ["docs/" + "guide.md"]
list(map(open, files))
---
class Base:
    folder = "examples"
    def load(self, name):
        return open(os.path.join(self.folder, name))
class Docs(Base):
    def __init__(self):
        self.folder = "docs"
    @property
    def name(self):
        return "guide.md"
    def run(self):
        super().load(self.name)
Docs().run()
---
import contextlib
@contextlib.contextmanager
def pair():
    yield "docs", "guide.md"
with pair() as (folder, name):
    open(os.path.join(folder, name))
---
(lambda name: open("docs/" + name))("guide.md")
---
[open(path) for path in glob.glob("*/gui*.md")]
---
[path.read_text() for path in Path(here).glob("**/*.md")]
---
os.chdir("docs")
open("guide.md")
---
os.mkdir("out")
os.chdir("out")
open(os.path.join("..", "docs", "guide.md"))
---
shutil.copy(Path("docs") / "guide.md", os.path.join("sample", sys.platform))
---
with tarfile.open("out.tar", "w") as archive:
    archive.add("docs")
---
from tools.reader import read
read("docs", "guide.md")
---
import tools.eager
---
from tools import relative
---
sys.path.insert(0, os.path.join(here, "tools"))
import eager
---
importlib.import_module("tools." + "eager")
---
__import__("tools", fromlist=["eager"])
---
exec(compile(open(os.path.join("tools", "reader.py")).read(), "x", "exec"))
---
names = {}
exec(Path("tools", "reader.py").read_text(), names)
names["read"]("docs", "guide.md")
---
exec("open('docs/' + 'guide.md')")
---
spec = importlib.util.spec_from_file_location("any", Path(here) / "tools" / "reader.py")
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
module.read("docs", "guide.md")
---
runpy.run_path(os.path.join("tools", "reader.py"), run_name="__main__")
---
runpy.run_module("tools")
---
subprocess.check_call([sys.executable, os.path.join(here, "tools", "reader.py")])
---
subprocess.run([sys.executable, "-m", "tools"], cwd=here)
---
subprocess.run(["cat", "guide.md"], cwd=Path(here) / "docs")
---
os.system(f"sh {here}/tools/run.sh")
---
command = [sys.executable]
command.append("tools/" + "eager.py")
subprocess.call(command)
---
match sys.platform:
    case "plan9":
        pass
    case _:
        open("docs/" + "guide.md")
---
open(os.path.join(os.environ.get("FOLDER", "docs"), "guide.md"))
`);

/** Each may read docs/guide.md, and shows that it stays out of tests/. */
export const NARROW = scripts(`
for name in os.listdir("docs"):
    open(os.path.join("docs", name))
---
for folder, _, names in os.walk(os.path.join(here, "docs")):
    for name in names:
        open(os.path.join(folder, name))
---
[path.read_text() for path in Path("docs").rglob("*.md")]
---
open(os.path.join(here, "docs", "EDIUG"[::-1].lower() + ".md"))
---
open("doc" + "".join(reversed("dm.ediug/s")))
---
subprocess.run([sys.executable, "bin/show.py", os.path.join("docs", "guide.md"[:])])
---
import linecache
linecache.getline(os.path.join("docs", "guide.md"), 1)
---
import zipapp
zipapp.create_archive("docs", "out.pyz", main="a:b")
---
import atexit
atexit.register(lambda: open("docs/" + sys.argv[0][:0] + "guide.md"))
---
importlib.import_module("tools." + "regae"[::-1])
---
open(os.path.join(os.environ["PWD"], "docs", "guide.md"[:]))
`);

/** Each reads docs/guide.md by a path that could be anywhere. */
export const VAGUE = scripts(`
open(json.load(open("list.json"))[0])
---
for folder, _, names in os.walk("."):
    [open(os.path.join(folder, name)) for name in names]
---
open(os.path.join(here, "dm.ediug/scod"[::-1]))
---
import shlex
subprocess.run(shlex.split("python3 bin/suffix.py docs/guide"))
---
import base64
exec(base64.b64decode("b3BlbignZG9jcy9ndWlkZS5tZCcp"))
---
path = ""
for letter in "d o c s / g u i d e . m d".split():
    path += letter
open(path)
---
def descend(path, rest):
    return descend(path + rest[0], rest[1:]) if rest else open(path)
descend("", ["do", "cs/", "guide", ".md"])
---
open(os.path.join("sample", sys.platform[:0], "..", "docs", "gui" + "de.md"))
---
shutil.copytree(here, "out", ignore=shutil.ignore_patterns("out"))
`);

/** None of these touches docs/. */
export const HARMLESS = scripts(`
# open("docs/guide.md")
"""docs/guide.md"""
def usage():
    """See docs/guide.md, or open('docs/guide.md')"""
---
print("Read docs first", os.path.exists("docs"), Path("docs").is_dir())
---
extras = {"docs": ["sphinx"], "tests": ["pytest"]}
---
open(os.path.join(here, "sample", "__init__.py")).read()
---
root = Path(__file__)
root = root.parent
root = root / "sample"
list(root.iterdir())
---
import tools.reader
---
import tempfile
with tempfile.TemporaryDirectory() as folder, open(os.path.join(folder, sys.platform), "w") as file:
    file.write("x")
---
about = {}
exec(Path("sample/__init__.py").read_text(), about)
---
subprocess.run(["git", "describe", "--tags"], cwd=here, capture_output=True)
---
text = "with open(x) as y:"
`);
