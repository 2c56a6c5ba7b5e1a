import { type Arguments, isAmong, parseArguments, wordsOf } from "./arguments.js";
import { BUILDERS } from "./builders.js";
import { type Action, EVERY_FLAG, type Tool } from "./tool.js";

const NODE_VALUED = `-r --require --import --loader --experimental-loader --preload -e --eval -p --print -pe --env-file
  --env-file-if-exists --tsconfig -P --project --experimental-sea-config --run -C --conditions --input-type -O
  --compiler-options --disable-warning --title --watch-path --ignore --include --exclude`;

const PACKAGES: Tool = {
  does: "packages",
  valued: `--prefix -C --dir --cwd --workspace --filter -F --filter-prod --scope --include --from --loglevel --registry --tag
    --access --omit --reporter --exclude --jobs --workspace-concurrency`,
  switches: `-r --recursive -w --workspace-root -ws --ws --workspaces --include-workspace-root -s --silent --if-present
    --parallel --sequential --stream --aggregate-output -g --global --bun -b`,
  startsAnother: true,
  taskFiles: "package.json",
  subcommands: {
    "audit cache config set get view info ls list outdated prune dedupe whoami version dist-tag why fund ping remove uninstall rm store fetch env pm policies plugin constraints approve-builds licenses shrinkwrap login logout":
      "nothing",
  },
};

/** Programs by their names, which are separated by spaces. */
const TOOLS: Readonly<Record<string, Tool>> = {
  [`: [ [[ true false test exit return break continue unset let wait sleep umask ulimit shopt unalias kill clear tput stty
    sync mkdir mkdirp make-dir rmdir chmod chown chgrp strip ranlib ldconfig xattr useradd adduser groupadd addgroup usermod
    update-ca-certificates locale-gen is-ci only-allow not-in-publish in-publish not-in-install in-install safe-publish-latest
    pinst check-node-version opencollective opencollective-postinstall prebuild-install cmp virtualenv tsc-alias
    resolve-tspaths tscpaths`]: { does: "nothing" },
  [`uname arch date id whoami hostname nproc getconf sysctl sw_vers lsb_release ldd seq expr tty printenv ps df du stat file
    wc shasum sha1sum sha256sum sha512sum md5sum pkg-config pgrep pkill killall lsof`]: { does: "reports" },
  "apt apt-get apk yum dnf microdnf zypper pacman dpkg": { does: "systemPackages", switches: EVERY_FLAG },
  brew: {
    subcommands: { "install reinstall update upgrade list info tap link unlink shellenv services": "systemPackages" },
  },
  rustup: { subcommands: { "target component toolchain default update install show override set which": "reports" } },
  nvm: { subcommands: { "install use alias ls list current which version": "reports" } },
  corepack: {
    subcommands: {
      "enable disable prepare install use up cache": "reports",
      "npm npx pnpm pnpx yarn yarnpkg": "wrapper",
    },
    startsAnother: true,
  },
  playwright: { subcommands: { "install install-deps uninstall": "reports", test: "tests" }, switches: EVERY_FLAG },
  puppeteer: { subcommands: { browsers: "reports" } },

  pwd: { does: "pwd" },
  echo: { does: "echo" },
  printf: { does: "printf" },
  dirname: { does: "dirname" },
  basename: { does: "basename" },
  "realpath readlink greadlink cygpath": { does: "realpath" },
  "mktemp which type": { does: "elsewhere" },
  ls: { does: "list" },
  "rm unlink rimraf del del-cli premove trash": { does: "remove" },
  find: { does: "find", switches: EVERY_FLAG },
  git: {
    valued: "-C -c --format --pretty --depth --branch -b -m --message --match",
    switches: EVERY_FLAG,
    subcommands: {
      "rev-parse ls-files apply am show cat-file mv clone diff grep ls-tree status submodule": "git",
      "describe log config rev-list tag branch remote fetch pull push add commit checkout switch restore reset clean init stash symbolic-ref ls-remote lfs update-index merge merge-base rm shortlog show-ref for-each-ref diff-index check-ignore sparse-checkout name-rev version":
        "reports",
    },
  },

  "cp mv scp ncp cpr cpx cpx2 copy xcopy ditto move-file": {
    does: "copy",
    valued: "-t --target-directory",
    switches: EVERY_FLAG,
  },
  install: { does: "copy", valued: "-t --target-directory -m -o -g", switches: EVERY_FLAG },
  copyfiles: { does: "copy", valued: "-u --up -e --exclude", switches: EVERY_FLAG },
  "cpy cpy-cli": { does: "copy", valued: "--cwd --rename", switches: EVERY_FLAG },
  rsync: {
    does: "copy",
    valued: "--exclude --include --filter -e --files-from --include-from --exclude-from",
    switches: EVERY_FLAG,
  },
  ln: { does: "link", switches: EVERY_FLAG },
  [`cat head tail sort uniq cut tr paste rev tac nl fold base64 xxd od iconv dos2unix envsubst gzip gunzip bzip2 xz zstd brotli
    zcat dd unzip upx patch m4 pandoc marked marked-man ronn svgo json5 js-yaml replace-in-file replace`]: {
    does: "filter",
    valued: "-o --output",
    switches: EVERY_FLAG,
  },
  sed: { does: "edit", valued: "-e -f --expression --file", switches: EVERY_FLAG },
  "awk gawk": { does: "edit", valued: "-f -v -F", switches: EVERY_FLAG },
  "grep egrep fgrep rg": {
    does: "edit",
    valued: "-e -f -A -B -C -m --include --exclude --exclude-dir",
    switches: EVERY_FLAG,
  },
  "jq yq json": { does: "edit", valued: "-f", switches: EVERY_FLAG },
  "tar bsdtar zip 7z bestzip cpio ar": {
    does: "archive",
    valued: "-C --directory -T --files-from --exclude",
    switches: EVERY_FLAG,
  },
  "touch tee": { does: "create", switches: EVERY_FLAG },
  "curl wget": { does: "download", valued: "-o --output -O -P -H --header -w --write-out" },
  "prettier diff": {
    does: "prints",
    switches: "--write -w --check -c --list-different -l --cache --ignore-unknown -u -r -q",
  },
  [`systemctl launchctl service open xdg-open defaults claude codex gemini code cursor genversion gpg codesign
    update-alternatives downlevel-dts fix-esm-import-path tsc-esm-fix ts-add-js-extension tsconfig-to-dual-package`]: {
    does: "handed",
  },
  "docker podman": {
    subcommands: { "pull ps info version inspect images start stop rm logs": "handed", run: "container" },
  },

  // They read sources, but nothing that they read is delivered or run, except their own configuration.
  [`eslint biome oxlint oxfmt xo standard ts-standard tslint jshint stylelint markdownlint markdownlint-cli2 cspell dprint
    publint attw knip depcheck madge tsd size-limit bundlesize sort-package-json syncpack sherif eclint editorconfig-checker
    lockfile-lint svelte-check shellcheck shfmt ruff black flake8 mypy gofmt rustfmt husky simple-git-hooks commitlint
    auto-changelog ts-patch twine`]: {
    does: "check",
    valued: "--ext --ignore-pattern --ignore --exclude --max-warnings -o --output --output-file --cache-location",
    switches: "--fix --write -w --check --cache --quiet -q --strict --pack --unsafe --circular -l",
  },
  "lefthook pre-commit": { subcommands: { "install uninstall": "check" } },
  manypkg: { subcommands: { "check fix": "check" } },
  changeset: { subcommands: { "add version status tag publish pre": "check" } },
  "jest vitest mocha ava tap tape uvu jasmine karma borp pytest": { does: "tests", switches: EVERY_FLAG },

  "exec builtin time nohup setsid shx tini dumb-init xvfb-run nyc c8 run-z retry": {
    does: "wrapper",
    startsAnother: true,
  },
  "sudo doas nice ionice stdbuf": { does: "wrapper", valued: "-u -g -n -c", startsAnother: true },
  "timeout gosu su-exec flock": { does: "wrapperWithOperand", valued: "-s -k", startsAnother: true },
  command: { does: "command", switches: "-v -V -p", startsAnother: true },
  "env cross-env cross-var cross-env-shell dotenv env-cmd": {
    does: "environment",
    valued: "-u -C --chdir -e -f -v",
    startsAnother: true,
  },
  xargs: { does: "xargs", valued: "-I -n -P -L -d -s -a", switches: "-0 -r -t", startsAnother: true },
  cmd: { does: "cmd", switches: EVERY_FLAG },
  "sh bash dash ash zsh ksh": { does: "shell", valued: "-o -O", switches: EVERY_FLAG, startsAnother: true },
  "node nodejs tsx ts-node ts-node-esm ts-node-script babel-node esno esr jiti vite-node swc-node sucrase-node tsm tsimp oxnode zx nodemon":
    { does: "node", valued: NODE_VALUED, switches: "--test --watch", startsAnother: true },
  deno: { does: "deno", valued: "-c --config --import-map --lock --cert --port --host", startsAnother: true },
  "python py pypy pypy3": { does: "python", switches: EVERY_FLAG, startsAnother: true },
  "uvicorn gunicorn hypercorn": { does: "serve", valued: "--host --port -b --bind -w --workers" },
  "make gmake": {
    does: "make",
    valued: "-C --directory -f --file -I",
    switches: "-s -k -B -w -e -j --silent --no-print-directory",
    taskFiles: "GNUmakefile makefile Makefile",
  },
  just: { does: "just", taskFiles: "justfile Justfile .justfile" },
  task: { taskFiles: "Taskfile.yml Taskfile.yaml", unreadTasks: "Taskfile.yml Taskfile.yaml pyproject.toml" },
  mise: { unreadTasks: "mise.toml .mise.toml" },
  pixi: { unreadTasks: "pixi.toml pyproject.toml" },
  "cargo-make makers": { unreadTasks: "Makefile.toml" },
  poe: { unreadTasks: "pyproject.toml" },
  nox: { unreadTasks: "noxfile.py" },
  tox: { unreadTasks: "tox.ini tox.toml" },
  "invoke inv": { unreadTasks: "tasks.py" },
  rake: { unreadTasks: "Rakefile" },
  mage: { unreadTasks: "magefile.go" },

  "npm pnpm yarn yarnpkg bun": PACKAGES,
  "npx pnpx bunx": {
    does: "execute",
    valued: "-p --package",
    switches: "-y --yes -c --call --bun",
    startsAnother: true,
  },
  "npm-run-all npm-run-all2 run-s run-p nr": {
    does: "runAll",
    valued: "--max-parallel --npm-path",
    switches: EVERY_FLAG,
  },
  "concurrently conc": {
    does: "concurrently",
    valued: "-n --names -c --prefix-colors -p --prefix -m --max-processes -s --success -t --restart-tries",
    switches: EVERY_FLAG,
  },
  "run-script-os": { does: "perSystem" },
  "turbo lage wsrun": { does: "turbo", valued: "--filter -F --concurrency --cache-dir", switches: EVERY_FLAG },
  lerna: {
    subcommands: { "run bootstrap exec": "lerna", "version publish list ls changed clean": "nothing" },
    valued: "--scope --ignore --concurrency",
    switches: EVERY_FLAG,
  },
  nx: { does: "nx", valued: "-t --target --targets -p --projects", switches: EVERY_FLAG },
  "pip pipx uv poetry pdm hatch flit pipenv": {
    subcommands: {
      "install wheel build add sync run tool pip download": "pythonPackages",
      "venv python lock export config cache list show freeze check uninstall remove version self env ensurepath publish tree":
        "nothing",
    },
    valued: `-r --requirement --requirements -c --constraint --with-requirements -e --editable --directory --project -C --with
      --from --python -p --extra --group --package --env-file -t --target --prefix -w --wheel-dir -o --outdir --out-dir -i
      --index-url -f --find-links`,
    unreadTasks: "pyproject.toml",
    startsAnother: true,
  },
  uvx: { does: "pythonPackages", valued: "--from --with --python -p", startsAnother: true },

  "tsc tsgo vue-tsc ttsc tspc tsc-watch ngc": { does: "tsc" },
  nest: { subcommands: { build: "nest" }, valued: "-c --config -p --path -b --builder --webpackPath --rspackPath" },
  "oclif oclif-dev": {
    subcommands: { "manifest readme lock": "oclif" },
    valued: "--dir --output-dir --readme-path --repository-prefix --version --plugin-directory --tsconfig-path",
  },
  typedoc: { does: "typedoc" },
  "cargo cross": {
    does: "cargo",
    subcommands: {
      "build b install binstall run r test t bench nextest check c rustc doc package publish zigbuild auditable chef":
        "cargo",
      "fmt clean fetch update metadata tree version help search login new init add remove audit deny locate-project pkgid generate-lockfile vendor uninstall clippy":
        "nothing",
    },
    valued:
      "-p --package -C -Z -F -j --manifest-path --path --bin --example --features --target --target-dir --profile --root",
    switches: EVERY_FLAG,
  },
  go: {
    subcommands: {
      "build install run generate get test mod": "go",
      "env version fmt vet list clean doc work": "reports",
    },
    valued: "-C -o -tags -mod -buildmode",
    switches: EVERY_FLAG,
  },
  "napi neon wasm-pack maturin": {
    subcommands: {
      "build develop publish pack": "rustAddon",
      "version prepublish artifacts universal create-npm-dirs": "nothing",
    },
    valued: "--manifest-path -m --cargo-cwd --cwd -p --package -o --output-dir --out-dir -d --target -t",
    switches: EVERY_FLAG,
  },
  "cargo-cp-artifact": { does: "afterDashes" },
  "node-gyp node-gyp-build node-gyp-build-optional-packages node-pre-gyp prebuild prebuildify": {
    does: "gyp",
    valued: "-C --directory",
  },
  "cc c++ gcc g++ clang clang++ emcc em++ rustc": {
    does: "compile",
    valued: "-o -I -L -D -l -include -isystem -x",
    switches: EVERY_FLAG,
  },
  "mcpb dxt": {
    subcommands: { pack: "packBundle", "validate sign verify info clean": "nothing" },
    valued: "-m --manifest",
  },
  "patch-package": { does: "patchPackage", valued: "--patch-dir" },
  npmignore: { does: "writeIgnoreFile" },
};

const BY_NAME: ReadonlyMap<string, Tool> = new Map([
  ...Object.entries(TOOLS).flatMap(([names, tool]) => wordsOf(names).map((name) => [name, tool] as const)),
  ...[...BUILDERS.keys()].map((name) => [name, { does: "bundler" }] as const),
]);

export function toolNamed(name: string): Tool | undefined {
  return BY_NAME.get(name);
}

/** The tools that run named tasks, with the files that hold those. */
export const TASK_RUNNERS: readonly (readonly [name: string, files: readonly string[]])[] = [...BY_NAME].flatMap(
  ([name, { taskFiles }]) => (taskFiles === undefined ? [] : [[name, wordsOf(taskFiles)] as const]),
);

/** The same for the runners that are not modelled. */
export const UNREAD_RUNNERS: typeof TASK_RUNNERS = [...BY_NAME].flatMap(([name, { unreadTasks }]) =>
  unreadTasks === undefined ? [] : [[name, wordsOf(unreadTasks)] as const],
);

/** A command's words, split by what the table knows of its flags. */
export function argumentsOf(name: string, args: readonly string[]): Arguments {
  const { valued, startsAnother } = toolNamed(name) ?? {};
  return parseArguments(args, valued, { stopAtOperand: startsAnother });
}

export function listedAction(name: string, subcommand: string): Action | undefined {
  const listed = Object.entries(toolNamed(name)?.subcommands ?? {});
  return listed.find(([names]) => isAmong(subcommand, names))?.[1];
}

/** Undefined for a program, or a subcommand, that is not known. */
export function actionOf(name: string, args: readonly string[]): Action | undefined {
  const tool = toolNamed(name);
  if (tool?.does || !tool?.subcommands) return tool?.does;
  const [subcommand] = argumentsOf(name, args).operands;
  return subcommand === undefined ? "reports" : listedAction(name, subcommand);
}

/** The values of the flags that the table does not list. */
export function unlistedValues(name: string, args: readonly string[]): string[] {
  const { valued = "", switches = "" } = toolNamed(name) ?? {};
  return argumentsOf(name, args).options.flatMap(([flag, value, next]) =>
    isAmong(flag, valued) || isAmong(flag, switches)
      ? []
      : (value ?? (switches === EVERY_FLAG || next?.startsWith("-") ? undefined : next) ?? []),
  );
}
