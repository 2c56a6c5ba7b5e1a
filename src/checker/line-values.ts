import { CREDENTIAL_URL, valuesInUrl } from "./url-values.js";

const QUOTED = /(["'`])((?:\\.|(?!\1)[^\\])*)\1/g;
const NAME = /^[A-Za-z_][A-Za-z_.-]*\d{0,2}$/;
/** What follows a string that is a key: `"k":`, `"k" =>`, `["k"] =`. */
const AFTER_KEY = /^\]?\s*(?::|=(?!=))/;
const LOOKUP = /(?:\benv(?:iron)?\[|\b(?:getenv|get|setdefault|setenv|var)\()\s*$/i;
const TYPE = /:\s*&?(?:'static )?(?:str|string)\s*(?==)/gi;
const ASSIGNED = /[=:]>?\s*([^\s=][^=]*?)(?=\s+#|\s+[\w.-]+=|[,;)]+(?:\s|$)|\s*$|=)/g;
const CODE =
  /^(?:new |await |[{[(]\s*(?:$|[\w$]+\s*:|§))|^[\w$.:]+[([]|^(?:process|import\.meta)\.env\.\w+\s*(?:\|\||\?\?)/;
const RANDOM_WORD = /(?=[A-Za-z+/]*\d)(?=[\d+/]*[A-Za-z])[A-Za-z\d+/]{12,}|(?:[a-z]+[A-Z]+){6}\w*/g;
/** A word with a digit, unless it is a name that is assigned to, called or looked into. */
const NUMBERED_WORD = /(?<![\w-])(?=[\w-]*\d)[\w-]{4,}(?![\w-]|\s*[=:]|[.(][\w§])/g;
const FLAG_VALUE = /(?<=\s--[\w-]{1,40} )[^\s§=-]\S*/g;
const ELEMENT = /<([\w:.-]+)>([^<>]*)<\/\1>/g;
const CONTINUES = /(?:[+\\]|§\s+\.)\s*$/;
const MAX_LINE_LENGTH = 1000;

/**
 * Every value on a line of code or configuration, in any language: strings that are no keys, what is assigned or
 * passed without quotes, and any other word that could be a secret. Undefined when the line cannot be read for certain.
 */
export function valuesOn(line: string): string[] | undefined {
  if (line.length > MAX_LINE_LENGTH || line.includes("§")) return undefined;
  const values: string[] = [];
  // "§" marks where a string was taken out.
  const rest = line
    .replace(CREDENTIAL_URL, (_url, user: string | undefined, password: string, address: string) => {
      values.push(password, ...valuesInUrl(user ?? "", address));
      return password;
    })
    .replace(TYPE, " ")
    .replace(ELEMENT, '$1="$2"')
    .replace(QUOTED, (whole, _quote, text: string, at: number, all: string) => {
      const isKey =
        NAME.test(text) &&
        (LOOKUP.test(all.slice(0, at)) ||
          (AFTER_KEY.test(all.slice(at + whole.length)) && !/\?\s*$/.test(all.slice(0, at))));
      if (isKey) return text;
      // A whole assignment in quotes, as in `KEY=value` in prose or a compose file.
      values.push(text.replace(/^(?:export )?[A-Z][A-Z_]*=(?=[^=])|^(?:Authorization|X-API-Key): /, ""));
      return "§";
    });
  if (/["'`]/.test(rest) || CONTINUES.test(rest) || /§[\w$]|[=:]\s*[\w$]{3,}§/.test(rest)) return undefined;

  for (const [, assigned = ""] of rest.matchAll(ASSIGNED)) {
    if (!assigned.startsWith("§") && !CODE.test(assigned)) values.push(assigned);
  }
  const strays = [RANDOM_WORD, NUMBERED_WORD, FLAG_VALUE]
    .flatMap((pattern) => rest.match(pattern) ?? [])
    .filter((word) => !values.some((value) => value.includes(word)));
  return [...values, ...strays].filter((value) => value !== "");
}
