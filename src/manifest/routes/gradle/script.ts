import { wordsOf } from "../../tools/arguments.js";
import { lineCounter } from "../../tree/lines.js";
import { perTree } from "../../tree/tree.js";

// A build script is a program. It is only searched: for its strings, and for signs that it does more than they show.

export interface Found {
  readonly text: string;
  readonly line: number;
}

export interface Script {
  readonly file: string;
  /** Strings that may be paths. */
  readonly strings: readonly Found[];
  /** Ids, and aliases such as `libs.plugins.shadow`. */
  readonly plugins: readonly Found[];
  /** The projects that it uses outside tests, as `:a:b` or `a.b`. */
  readonly projects: readonly Found[];
  /** Uses of a whole project folder, such as `from(rootDir)`. */
  readonly folders: readonly Found[];
  readonly programs: readonly Found[];
  readonly packedTests: readonly Found[];
}

/** Plugins that only check or publish, or that read the source sets and what the script names. By how their ids start. */
export const PLAIN_PLUGINS = wordsOf(`org.gradle. org.jetbrains.kotlin org.jetbrains.dokka org.springframework.boot
  io.spring. io.quarkus io.micronaut. io.ktor. com.android. com.google.devtools.ksp com.google.protobuf
  com.google.cloud.tools.jib com.gradle. com.gradleup. com.github.johnrengelman.shadow org.graalvm.buildtools io.freefair.lombok
  biz.aQute.bnd com.vanniktech.maven.publish io.github.gradle-nexus. com.diffplug. org.jlleitschuh. io.gitlab.arturbosch.
  com.github.spotbugs net.ltgt. org.sonarqube com.github.ben-manes. me.champeau.`);

const STRING = /"""[\s\S]{0,9999}?"""|"(?:\$\{[^{}\n]{0,200}\}|[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'/g;
const STRING_OR_COMMENT = new RegExp(`${STRING.source}|//.*|/\\*[\\s\\S]{0,9999}?\\*/`, "g");
/** The start of a block that only sets up tests, checks or the published description. */
const IDLE_BLOCK =
  /(?<![\w.])(?:(?:tasks\.)?(?:test|testing|checkstyle|spotless|pmd|spotbugs|ktlint|detekt|jacoco\w*|sonar\w*|pom)|tasks\.\w+(?:<Test>(?:\([^()\n]{0,99}\))?|\(Test\))(?:\.configureEach)?) ?\{/g;
/** Filters within a folder that is named by itself, the places of projects and outputs, and what tests depend on. */
const NO_INPUT =
  /\b(?:(?:in|ex)clude|into|project|named|register|id|test[A-Z]\w*|buildDirectory\.\w+) ?\(? ?(?:["'][^"'\n]{0,200}["'](?:,\s{0,99})?){1,99}|\.projectDir ?=.*|["']\$\{?[\w.]{0,40}buildDir[^"'\n]*["']/g;
const PLUGIN =
  /(?:\bid ?\(? ?|\bplugin ?[:=] ?|[pP]lugin(?:s|Manager)\.apply\()["']([\w.-]+)["'](?!.{0,99}\bapply\W{1,2}false)|\balias\((\w+\.plugins\.[\w.]+)\)(?!.{0,99}\bapply\W{1,2}false)/g;
const PROJECT = /\bproject\((?:path ?[:=] ?)?["']([^"'\n]{1,200})["']|\bprojects\.([\w.]+)/g;
const TEST_DEPENDENCY = /^[ \t]*\w*[tT]est(?:Implementation|CompileOnly|RuntimeOnly|Api)\b.*/gm;
const WHOLE_FOLDER =
  /(?:\b(?:rootProject|parent|project\([^()\n]{0,99}\))\.)?\b(?:rootDir|projectDir(?:ectory)?|settingsDir(?:ectory)?)\b(?!\}?\/[\w.]|\.(?:dir|file|resolve)\(["']|, ?["']| ?=)/g;
const PROGRAM =
  /\b(?:commandLine|executable|ProcessBuilder)\b(?!\W{1,9}git\b)|\b[jJ]ava[eE]xec\b|(?<!["']git .{0,99})\.execute\(|\bant\.\w+|getRuntime\(\)\.exec/g;
const PACKED_TESTS =
  /\b(?:from|srcDirs?|source)\b.{0,99}(?:\b[sS]ourceSets\W{1,3}(?:\w+\(["'])?\w*[tT]est|\bcompileTest|\bprocessTestResources|\btest\.(?:output|all|java|resources))/g;

export const readScript = perTree((tree, file: string): Script => {
  const written = tree.textIfAny(file);
  tree.spend(written.length);
  const code = withoutIdleBlocks(written.replace(STRING_OR_COMMENT, (text) => (text[0] === "/" ? blank(text) : text)));
  const lineAt = lineCounter(code);
  const find = (pattern: RegExp, text = code): Found[] =>
    [...text.matchAll(pattern)].map((match) => ({ text: match[1] ?? match[2] ?? match[0], line: lineAt(match.index) }));
  const inputs = code.replace(NO_INPUT, blank);
  return {
    file,
    strings: find(STRING, inputs).map(({ text, line }) => ({ text: text.replace(/^["']+|["']+$/g, ""), line })),
    plugins: find(PLUGIN),
    projects: find(PROJECT, code.replace(TEST_DEPENDENCY, blank)),
    folders: find(WHOLE_FOLDER),
    programs: find(PROGRAM),
    packedTests: find(PACKED_TESTS),
  };
});

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function withoutIdleBlocks(code: string): string {
  const bare = code.replace(STRING, blank);
  let kept = "";
  for (const { 0: start, index } of bare.matchAll(IDLE_BLOCK)) {
    if (index < kept.length) continue;
    let end = index + start.length;
    for (let depth = 1; depth > 0; end++) {
      if (end >= bare.length) return code;
      depth += Number(bare[end] === "{") - Number(bare[end] === "}");
    }
    kept += code.slice(kept.length, index) + blank(code.slice(index, end));
  }
  return kept + code.slice(kept.length);
}
