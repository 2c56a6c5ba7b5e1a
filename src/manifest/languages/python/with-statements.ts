/** The function that stands for a `with` statement. In its arguments, `...` stands for `as`. */
export const WITH = "__with__";

const STRING = /"""(?:[^\\]|\\[\s\S])*?(?:"""|$(?![\s\S]))|"(?:[^"\\\n]|\\[\s\S])*"?/.source;

export const COMMENT_OR_STRING = `#.*|${STRING}|${STRING.replaceAll('"', "'")}`;

const TOKEN = new RegExp(
  `${COMMENT_OR_STRING}|^[ \\t]*(?:async[ \\t]+)?with\\b|[\\p{ID_Continue}]+|:=|[:()[\\]{}]`,
  "gmu",
);

/**
 * Lezer's grammar cannot read `with a as (b, c):` or `with (a as b):`, which are everyday Python.
 * So each `with a as b:` becomes `if __with__(a, ..., b):`, on the same lines.
 */
export function rewriteWithStatements(code: string): string {
  if (!code.includes("with")) return code;
  let depth: number | undefined;
  return code.replace(TOKEN, (token, offset: number) => {
    if (depth === undefined) {
      const indent = /^([ \t]*)(?:async[ \t]+)?with$/.exec(token)?.[1];
      if (indent === undefined || (offset > 0 && code[offset - 1] !== "\n")) return token;
      depth = 0;
      return `${indent}if ${WITH}(`;
    }
    if (token === "as") return ", ...,";
    if (token.length === 1 && "([{".includes(token)) depth++;
    if (token.length === 1 && ")]}".includes(token)) depth--;
    if (token !== ":" || depth > 0) return token;
    depth = undefined;
    return "):";
  });
}
