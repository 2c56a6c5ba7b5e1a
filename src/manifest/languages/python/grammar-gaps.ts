/** The function that stands for a `with` statement. In its arguments, `...` stands for `as`. */
export const WITH = "__with__";

const STRING = /"""(?:[^\\]|\\[\s\S])*?(?:"""|$(?![\s\S]))|"(?:[^"\\\n]|\\[\s\S])*"?/.source;

export const COMMENT_OR_STRING = `#.*|${STRING}|${STRING.replaceAll('"', "'")}`;

const TOKEN = new RegExp(
  `${COMMENT_OR_STRING}|^[ \\t]*(?:async[ \\t]+)?with\\b|[\\p{ID_Continue}]+|:=|[:()[\\]{}]`,
  "gmu",
);

const GAP = new RegExp(
  `(?<format>\\b(?:[rR]?[fF]|[fF][rR])(?=["']))?(?:${COMMENT_OR_STRING})|(?<pattern>^[ \\t]+case [^\\n#]{1,500}(?::(?=[ \\t]*(?:#|$))| if \\($))|\\bfor (?<targets>[\\w, ]{0,200}\\*[\\w, ]{1,200}?) in\\b`,
  "gm",
);

/** Rewrites everyday Python that Lezer's grammar cannot read into code that reaches the same files, on the same lines. */
export function bridgeGrammarGaps(code: string): string {
  return rewriteWithStatements(code).replace(GAP, (text, format?: string, pattern?: string, targets?: string) => {
    if (format) return text.replace(/\\[\s\S]/g, (escaped) => (escaped === "\\{" ? "\\\\{" : escaped));
    // A class pattern needs an argument, and `as` cannot stand in a mapping. Both names capture anything.
    if (pattern) return text.replace(/(?<=\w)\(\)/g, "(_)").replace(/ as (?=\w+ *[,}])/g, " | ");
    return targets ? `for (${targets}) in` : text;
  });
}

/**
 * The grammar cannot read `with a as (b, c):` or `with (a as b):`.
 * So each `with a as b:` becomes `if __with__(a, ..., b):`, on the same lines.
 */
function rewriteWithStatements(code: string): string {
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
