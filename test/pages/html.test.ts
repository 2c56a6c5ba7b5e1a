import { jsx } from "hono/jsx";
import { expect, test } from "vitest";
import { excerpt, percent } from "../../src/pages/format.js";
import { toMarkup } from "../../src/pages/html.js";

test.each([
  ["a\u202eb", "a⟨U+202E⟩b"],
  ["a\u2067b\u2069", "a⟨U+2067⟩b⟨U+2069⟩"],
  ["\u001b[31m\0", "⟨U+001B⟩[31m⟨U+0000⟩"],
  ["ad\u200dmin", "ad⟨U+200D⟩min"],
  ["tag\u{e0041}", "tag⟨U+E0041⟩"],
  ["é\u200d\u200d", "é\u200d⟨U+200D⟩"],
  [' value="\u202e"', " value=&quot;⟨U+202E⟩&quot;"],
])("spells out what %j hides", (text, shown) => {
  expect(toMarkup(jsx("p", {}, text))).toBe(`<p>${shown}</p>`);
});

test.each(["می\u200cخواهم", "👩\u200d💻", "שלום", "a\tb\r\nc"])("leaves %j as it is", (text) => {
  expect(toMarkup(jsx("p", {}, text))).toBe(`<p>${text}</p>`);
});

test("keeps a value that a form sends back, and spells out its label", () => {
  expect(toMarkup(jsx("option", { value: "a\u202e" }, "a\u202e"))).toBe('<option value="a\u202e">a⟨U+202E⟩</option>');
});

test("never rounds a share to none or all", () => {
  expect([0, 1, 500, 999, 1000].map((part) => percent(part, 1000))).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
});

test("cuts an excerpt between characters", () => {
  expect(excerpt("ab😀cd", 3)).toBe("ab…");
});
