const CHECK =
  /(?:^|[\s:_.-])(?:\w*tests?|e2e|(?<![\s:_-])spec|\w*lint|check|verify|validate|smoke|typecheck|cover(?:age)?|bench\w*|tox|nox|pyright|audit|clippy|vet)(?:[\s:_.-]|$)/i;
export const DOES_MORE = /build|bundle|generate|copy|prepare|publish|release|latest|install|setup/i;

/** Whether a script, task, job or program is named as a test or a linter, and as nothing else. `test:build` serves `test`. */
export function isCheck(name: string): boolean {
  return [name, name.replace(/^(\w+):\S+$/, "$1")].some((part) => CHECK.test(part) && !DOES_MORE.test(part));
}
