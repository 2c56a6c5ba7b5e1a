/** An extension that is the whole tree, two npm packages, a skill, an image and a private site. */
export const MONOREPO = {
  "README.md": "# sample\n",
  "gemini-extension.json": '{"name":"sample","version":"1.0.0"}',
  Dockerfile: "FROM scratch\nCOPY docs /docs\n",
  "package.json": '{"private":true,"workspaces":["packages/*"]}',
  "packages/a/package.json": '{"name":"@scope/a","version":"1.0.0","files":["lib"]}',
  "packages/a/README.md": "Run `sh scripts/tidy.sh` first.\n",
  "packages/a/scripts/tidy.sh": "echo set up\n",
  "packages/a/lib/index.js": 'const key = "YOUR_API_KEY";\n',
  "packages/a/test/a.test.js": 'const key = "YOUR_API_KEY";\n',
  "packages/b/package.json": '{"name":"b","version":"1.0.0","files":["lib"]}',
  "packages/b/lib/index.js": 'const key = "YOUR_API_KEY";\n',
  "packages/b/test/b.test.js": "// a test\n",
  "packages/b/test/data.bin": "\0\0\0\u0001",
  "skills/greet/SKILL.md": "---\nname: greet\ndescription: Greets\n---\n",
  "skills/greet/tests/run.py": "print(1)\n",
  "docs/guide.md": "A guide.\n",
  "scripts/release.sh": "echo tidy\n",
};

export const obviousReason = (path) =>
  /test/.test(path) ? "test_or_fixture" : /scripts/.test(path) ? "maintainer_tooling" : "documentation_or_example";

/** Names the obvious reason, and keeps the paths of each call. */
export function recording() {
  const calls = [];
  return {
    id: "scripted",
    calls,
    async classify(questions) {
      calls.push(questions.map(({ paths }) => paths[0]));
      return questions.map(({ id, paths }) => ({ id, reason: obviousReason(paths[0]) }));
    },
  };
}
