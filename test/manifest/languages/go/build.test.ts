import { expect, test } from "vitest";
import { statusOf } from "../../../support/manifest.js";

const importing = (path) => `package a\nimport _ "${path}"`;
const library = { "a/go.mod": "module a.b/a", "a/a.go": importing("a.b/x/testdata/p") };

test("a long chain of modules is followed to its end within the budget of look-ups", () => {
  const files = { "m3000/go.mod": "module a.b/m3000", "m3000/testdata/a.go": "", "m3000/testdata/b/b.go": "" };
  for (let i = 0; i < 3000; i++) {
    files[`m${i}/go.mod`] = `module a.b/m${i}\nrequire a.b/m${i + 1} v0.0.0`;
    files[`m${i}/a.go`] = importing(`a.b/m${i + 1}${i === 2999 ? "/testdata" : ""}`);
  }
  expect(statusOf(files)).toMatchObject({ "m3000/testdata/a.go": "installed", "m3000/testdata/b/b.go": "outside" });
});

test("a main module's replacement reaches into a dependency that was already gone through", () => {
  const status = statusOf({
    ...library,
    "b/go.mod": "module a.b/b\nrequire a.b/a v0.0.0\nreplace a.b/x => ../fork",
    "b/b.go": importing("a.b/a"),
    "fork/go.mod": "module a.b/fork",
    "fork/testdata/p/p.go": "",
  });
  expect(status["fork/testdata/p/p.go"]).toBe("installed");
});

test("an import that only a main module's requirement would resolve is not outside", () => {
  const status = statusOf({ ...library, "x/go.mod": "module a.b/x", "x/testdata/p/p.go": "" });
  expect(status["x/testdata/p/p.go"]).toBe("unknown");
});
