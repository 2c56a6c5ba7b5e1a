import type { Why } from "../../effects/effect.js";
import { followCopy } from "../../effects/site.js";
import { ANY, isVague } from "../../effects/text.js";
import type { Model } from "./foreign.js";
import { dirnames, forShell, join, spotsOf } from "./paths.js";
import { doubt, read, search, walk, write } from "./reach.js";
import { argument, because, type Call, type Run } from "./run.js";
import {
  bagOf,
  combine,
  elementsOf,
  list,
  NONE,
  soleText,
  text,
  textsOf,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

/** Gives the content of the files. */
export function openFile(run: Run, paths: Values, mode: Values, why: Why): Values {
  const written = soleText(mode);
  if (written !== undefined && /^[wxa][^+]*$/.test(written)) {
    write(run, paths, why);
    return UNKNOWN;
  }
  const files = read(run, paths, why).map((path) => ({ kind: "content" as const, text: path }));
  return files.length === 0 || textsOf(paths).some(isVague) ? [...files, ...UNKNOWN] : files;
}

function orHere(paths: Values): Values {
  return textsOf(paths).length > 0 ? paths : [text(".")];
}

/** Marks the folder that a call lists, and gives a path below it. */
function listed(call: Call, name: string): Values {
  const folders = orHere(argument(call, 0, "top", "path"));
  walk(call.run, folders, because(call.node, name));
  return combine([textsOf(folders), [ANY]], join);
}

const copy: Model = (call, name) => {
  const why = because(call.node, name);
  const targets = argument(call, 1, "dst", "outfile");
  read(call.run, argument(call, 0, "src", "infile"), why);
  write(call.run, targets, why);
  for (const cwd of call.run.cwds)
    for (const source of textsOf(argument(call, 0, "src", "infile")))
      for (const target of textsOf(targets))
        followCopy(forShell(source), forShell(target), { ledger: call.run.ledger, cwd, why });
  return targets;
};

const link: Model = (call, name) => {
  const [sources, links] = [argument(call, 0, "src"), argument(call, 1, "dst")];
  const beside = combine([textsOf(links).flatMap(dirnames), textsOf(sources)], join);
  read(call.run, union([sources, beside]), because(call.node, name));
  return NONE;
};

const changeFolder: Model = (call, name) => {
  const { run } = call;
  for (const spot of textsOf(argument(call, 0, "path")).flatMap((path) => spotsOf(run, path))) {
    if (!spot.exact) doubt(run, spot, because(call.node, name));
    run.cwds.add(spot.path);
  }
  run.spend(run.cwds.size ** 2);
  return NONE;
};

const names = (): Values => bagOf([text(ANY)]);

export const FILE_FUNCTIONS: Record<string, Model> = {
  "open file io.open codecs.open tokenize.open gzip.open bz2.open lzma.open tarfile.open zipfile.ZipFile io.FileIO": (
    call,
    name,
  ) => {
    const content = openFile(
      call.run,
      argument(call, 0, "file", "filename", "name"),
      argument(call, 1, "mode"),
      because(call.node, name),
    );
    // An archive's methods take paths, as in `add("docs")`.
    return /^(tar|zip)file/.test(name) ? [{ kind: "foreign", text: "archive" }] : content;
  },
  "os.open archive.add archive.write shutil.unpack_archive py_compile.compile": (call, name) => {
    read(call.run, argument(call, 0, "name", "filename"), because(call.node, name));
    return UNKNOWN;
  },
  "configparser.ConfigParser().read configparser.RawConfigParser().read fileinput.input": (call, name) => {
    const given = argument(call, 0, "filenames", "files");
    read(
      call.run,
      given.flatMap((value) => (value.kind === "list" ? elementsOf([value]) : value)),
      because(call.node, name),
    );
    return UNKNOWN;
  },
  "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.renames os.replace os.link": copy,
  "self.copy_file self.copy_tree self.move_file distutils.dir_util.copy_tree distutils.file_util.copy_file": copy,
  "os.symlink": link,
  "shutil.make_archive": (call, name) => {
    const from = [textsOf(orHere(argument(call, 2, "root_dir"))), textsOf(orHere(argument(call, 3, "base_dir")))];
    read(call.run, combine(from, join), because(call.node, name));
    return [text(`build/${ANY}`)];
  },
  "os.remove os.unlink": (call, name) => {
    write(call.run, argument(call, 0), because(call.node, name));
    return NONE;
  },
  "os.walk os.fwalk": (call, name) => bagOf([list([listed(call, name), names(), names()])]),
  "os.scandir setuptools.findall": (call, name) => bagOf(listed(call, name)),
  "os.listdir": (call, name) => {
    listed(call, name);
    return names();
  },
  "glob.glob glob.iglob setuptools.glob.glob context.expand_paths": (call, name) => {
    const roots = textsOf(call.keywords.get("root_dir") ?? []);
    const patterns = combine([roots.length > 0 ? roots : [""], textsOf(argument(call, 0, "pathname"))], join);
    const found = union(textsOf(patterns).map((pattern) => search(call.run, pattern, because(call.node, name))));
    return roots.length > 0 ? names() : bagOf(found);
  },
  "os.chdir contextlib.chdir": changeFolder,
};
