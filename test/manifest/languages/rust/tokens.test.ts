import fc from "fast-check";
import { expect, it } from "vitest";
import { describeEvidence } from "../../../../src/domain/manifest.js";
import { manifestOf } from "../../../support/manifest.js";
import { crateManifest } from "../../../support/reach.js";

const PIECES =
  String.raw`fn f main let mut if else match for in loop while return break impl const static mod macro_rules m
  include include_str concat env format println vec path cfg cfg_attr test self Command::new fs::read .join .push .pop
  .parent .args .nth .map .collect .replace .current_dir ( ) ( ) [ ] { } { } , ; : :: = => += + | || & # ! $ < > ? . 0 p
  "a" ".." "{}" "{p}" "*" "" r#" " ' \ /* */ // package import "C" //go:embed #include #define #cgo module replace use
  __proto__ constructor`.split(/\s+/);
const PAIRS = { "(": "(p)", ")": "()", "[": "[p]", "{": "{ p }", "}": "{}" };
const soup = fc
  .array(fc.constantFrom(...PIECES, "\n"), { maxLength: 80, size: "max" })
  .map((pieces) => pieces.join(" "));

it("reads any jumble of Rust, Go and C without an internal error", () =>
  fc.assert(
    fc.property(soup, (text) => {
      const { files } = manifestOf({
        "Cargo.toml": crateManifest(),
        // A script whose brackets do not pair up is not run, so most get pairs.
        "build.rs": `fn main() { let p = "a"; ${text.replace(/[()[\]{}]/g, (sign) => PAIRS[sign] ?? "")} }`,
        "src/lib.rs": text,
        "go.mod": `module m\n${text}`,
        "a.go": text,
        "a.c": text,
        "tests/a": "",
      });
      expect(files.flatMap(({ evidence }) => evidence.map(describeEvidence)).join("\n")).not.toMatch(
        /could not be followed(?!: the brackets of)/,
      );
    }),
    { seed: 1, numRuns: 300 },
  ));
