import { test } from "vitest";
import { expectReached, project } from "../../routes/npm/project.js";

const READ = 'open("docs/guide.md")';

test.each([
  `with (open("a") as a, open("b") as b):\n    ${READ}`,
  `with pair() as (a, b):\n    ${READ}`,
  `for first, *rest in rows:\n    ${READ}`,
  `print(f"\\{{x}}")\n${READ}`,
  `match x:\n    case str():\n        ${READ}`,
  `match x:\n    case {"a": str() | int() as a}:\n        ${READ}`,
  `match x:\n    case {"a": str() as a} if (\n        a\n    ):\n        ${READ}`,
])("%j is read", (code) =>
  expectReached(project({ scripts: { postinstall: "python3 a.py" } }, { "a.py": code }), "docs/guide.md"),
);
