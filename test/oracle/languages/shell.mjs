// A value is what stands between double quotes. An idiom is a list of spellings, the plainest first.
import { pathTo } from "../paths.mjs";

const quoted = (value) => (/^[\w./-]+$/.test(value) ? value : `"${value}"`);
export const shellWord = (word) => {
  if (typeof word !== "string") return quoted(word.value);
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
};
const block = (at, statements) => statements.join(at.inline ? "; " : "\n");
/** A template whose values are quoted. */
const sh = (parts, ...values) => String.raw({ raw: parts }, ...values.map(quoted));

function fromHead(at, stem, value) {
  const name = at.draft.name(stem);
  at.script.head.push(`${name}="${value}"`);
  return `\${${name}}`;
}

export const shell = {
  extensions: [".sh"],
  interpreters: [["sh"], ["bash"], ["sh", "-e"]],
  evaluating: (code) => ["sh", "-c", code, "sh"],
  program: (at, statements) => block(at, [...at.script.head, ...statements]) + (at.inline ? "" : "\n"),
  block,

  text: (text) => text,
  variable: (name) => `\${${name}}`,
  environment: (_, name) => `\${${name}}`,
  join: (_, folder, name) => `${folder}/${name}`,
  argument: (at) => fromHead(at, "given", "$1"),
  here: (at) =>
    fromHead(at, "HERE", at.random.pick(['$(cd "$(dirname "$0")" && pwd)', '$(dirname "$(realpath "$0")")'])),
  holders: (name, value) =>
    [
      [`${name}="${value}"`],
      [`export ${name}="${value}"`],
      [`${name}=$(echo "${value}")`],
      [`${name}=$(printf '%s' "${value}")`],
      [`: "\${${name}:=${value}}"`],
      [`${name}="\${NOT_SET:-${value}}"`],
      [`${name}=none; ${name}="${value}"`],
      [`${name}="${value}.in"`, `\${${name}%.in}`],
      [`${name}="key=${value}"`, `\${${name}#*=}`],
      [`if [ -n "\${NOT_SET:-}" ]; then ${name}=none; else ${name}="${value}"; fi`],
      [`case "\${NOT_SET:-}" in a) ${name}=none;; *) ${name}="${value}";; esac`],
      [`for ${name} in "${value}"; do :; done`],
      [`set_${name}() { ${name}="$1"; }; set_${name} "${value}"`],
      [`get_${name}() { echo "${value}"; }`, `$(get_${name})`],
      [`set -- none "${value}"; shift; ${name}="$1"`],
      [`${name}_raw="${value}"; eval "${name}=\\$${name}_raw"`],
      [`${name}=$(echo "${value}.in" | sed 's/.in$//')`],
    ].map(([statement, held = `\${${name}}`]) => [statement, held]),

  say: (mark) => `echo ${mark}`,
  declare: (name, value) => `${name}="${value}"`,
  assign: (name, value) => `${name}="${value}"`,
  enter: (folder) => sh`cd ${folder}`,
  makeFolder: (folder) => sh`mkdir -p ${folder}`,
  repeat: (_, turns, body) => `for turn in ${[...Array(turns).keys()].join(" ")}; do ${body}; done`,

  print: (_, file) => [
    sh`cat ${file}`,
    sh`cat < ${file}`,
    sh`head -n 5 ${file}`,
    sh`sed s/a/b/ ${file}`,
    sh`grep MARK ${file}`,
    sh`awk '{ print }' ${file}`,
    sh`sort ${file} | uniq`,
    sh`tr a b < ${file}`,
    sh`echo "$(cat ${file})"`,
    sh`echo ${file} | xargs cat`,
    sh`while read -r line; do echo "$line"; done < ${file}`,
    sh`if [ -f ${file} ]; then cat ${file}; fi`,
    sh`dd if=${file} status=none`,
    sh`gzip -c ${file} | gzip -d`,
    sh`echo a | sed "r "${file}`,
    sh`awk -v f=${file} 'BEGIN { getline line < f; print line }'`,
  ],
  printFolder: (_, folder, each) => [
    sh`cat ${folder}/*.txt`,
    sh`for ${each} in ${folder}/*; do cat "$${each}"; done`,
    sh`for ${each} in $(ls ${folder}); do cat ${folder}/"$${each}"; done`,
    sh`find ${folder} -type f -exec cat {} +`,
    sh`find ${folder} -name '*.txt' | xargs cat`,
    sh`find ${folder} -type f | while read -r ${each}; do cat "$${each}"; done`,
    sh`ls ${folder} | xargs -I @ cat ${folder}/@`,
    sh`(cd ${folder} && ls | xargs cat)`,
    sh`grep -rh MARK ${folder}`,
    sh`tar -cf - -C ${folder} . | tar -xOf -`,
    sh`cat ${folder}/[ab].tx?`,
  ],
  printListed: (_, list, each) => [
    sh`cat $(cat ${list})`,
    sh`xargs cat < ${list}`,
    sh`while read -r ${each}; do cat "$${each}"; done < ${list}`,
    sh`read -r ${each} < ${list}; cat "$${each}"`,
  ],
  listNames: (_, folder) => [
    sh`ls ${folder}`,
    sh`find ${folder} -type f`,
    sh`ls ${folder} | wc -l`,
    sh`for name in ${folder}/*; do basename "$name"; done`,
  ],
  copy: (_, from, to) => [
    sh`cp ${from} ${to}`,
    sh`cat ${from} > ${to}`,
    sh`install -m 644 ${from} ${to}`,
    sh`sed s/@VERSION@/1/ ${from} > ${to}`,
    sh`tee ${to} < ${from} > /dev/null`,
  ],
  copyFolder: (_, from, to) => [
    sh`cp -R ${from}/. ${to}`,
    sh`tar -cf - -C ${from} . | tar -xf - -C ${to}`,
    sh`find ${from} -type f -exec cp {} ${to} ';'`,
  ],

  when: (_, body) => [
    `if [ -z "\${NOT_SET:-}" ]; then ${body}; fi`,
    `if [ -d missing ]; then :; else ${body}; fi`,
    `test -n "\${NOT_SET:-}" || { ${body}; }`,
    `case "$(uname)" in Plan9) ;; *) ${body};; esac`,
    `while :; do ${body}; break; done`,
    `{ ${body}; } | cat`,
    `(finish() { ${body}; }; trap finish EXIT)`,
  ],
  within: (_, folder, body, back) => [
    `( cd ${quoted(folder)} && { ${body}; } )`,
    `${back}="$PWD"; cd ${quoted(folder)}; ${body}; cd "$${back}"`,
    `${back}=$(pwd); go_${back}() { cd "$1"; }; go_${back} ${quoted(folder)}; ${body}; cd "$${back}"`,
  ],
  loop: (_, name, values, body) => [
    `for ${name} in ${values.join(" ")}; do ${body}; done`,
    `${name}_all="${values.join(" ")}"; for ${name} in $${name}_all; do ${body}; done`,
    `printf '%s\\n' ${values.join(" ")} | while read -r ${name}; do { ${body}; } < /dev/null; done`,
  ],
  call: (at, name, parameter, body, values) =>
    [
      [`${name}() { ${parameter}="$1"; ${body}; }`, ...values.map((value) => sh`${name} ${value}`)],
      [`${name}() { ${body}; }`, ...values.map((value) => `${parameter}="${value}"; ${name}`)],
      [`${name}() { for ${parameter} in "$@"; do ${body}; done; }`, `${name} ${values.map(quoted).join(" ")}`],
    ].map((statements) => block(at, statements)),
  setEnvironment: (_, name, value) => [
    `export ${name}="${value}"`,
    `${name}="${value}"; export ${name}`,
    `set -a; ${name}="${value}"; set +a`,
  ],
  spawn(_, { words, env, cwd }) {
    const settings = Object.entries(env).map(([name, value]) => `${name}=${value} `);
    const command = words.map(shellWord).join(" ");
    const [set, last] = [settings.join(""), shellWord(words.at(-1))];
    return [
      set + command,
      set + command,
      `env ${set}${command}`,
      `( ${settings.map((setting) => `export ${setting}; `).join("")}exec ${command} )`,
      `${set}command ${command}`,
      `${set}${command} | cat`,
      `printf '%s\\0' ${last} | ${set}xargs -0 ${words.slice(0, -1).map(shellWord).join(" ") || "env"}`,
    ].map((line) => (cwd ? `( cd ${cwd} && ${line} )` : line));
  },

  // A sourced file has no location of its own: $0 is its caller's.
  included: () => ({ head: [] }),
  library(at, path, statements) {
    const [name, file] = [at.draft.name("library"), at.draft.name("v")];
    const found = `${file}="${pathTo(at, path)}"`;
    const body = statements.join("\n");
    // Without a slash, `.` would search PATH.
    const source = `. "$(dirname "$${file}")/${path.split("/").at(-1)}"`;
    return at.random.pick([
      { text: `${body}\n`, use: [found, `. "$${file}"`] },
      { text: `${name}() {\n${body}\n}\n`, use: [found, source, name] },
      { text: `${body}\n`, use: [found, `eval "$(cat "$${file}")"`] },
      { text: `${body}\n`, use: [found, `sh -c "$(cat "$${file}")"`] },
    ]);
  },
};
