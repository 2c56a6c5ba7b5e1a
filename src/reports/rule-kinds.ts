const KEY_KINDS = "api|access|private|secret|aws|ssh|gcp|google|openai|anthropic|stripe|hard-?coded|leaked|exposed";
const SECRET = `secrets?|passwords?|passwd|credentials?|tokens?|pat|high[_ -]entropy|(?:${KEY_KINDS})[_ -]?keys?`;
const NAMES_A_SECRET = new RegExp(`(?<![a-z])(?:${SECRET})(?![a-z])`, "i");
/** Rules about what code does with a secret, and not about one that is written down. */
const HANDLES_A_SECRET =
  /(?<![a-z])(?:log(?:s|ged|ger|ging)?|exfil\w*|harvest\w*|theft|steal\w*|inject\w*|eval|exec|csrf|hash\w*|weak|missing|unverified|validat\w*|disclosure|compar\w*|read|sent|send|forward\w*|passthrough|permissions?)(?![a-z])/i;
const SAYS_HARDCODED = new RegExp(
  String.raw`^(?:(?:an?|possible|potential|found|detected) ){0,3}(?:(?:hard-?coded|leaked|exposed) (?:\w+ ){0,2}(?:${SECRET}|key)|(?:\w+ ){0,3}(?:${SECRET}) (?:found|detected))\b`,
  "i",
);
const HARDCODED_CWE = /\bcwe[-/]0*(?:798|259|321)\b/i;
const ADVISORY = /(?:^|-)(?:CVE-\d|GHSA-|GO-\d{4}-|RUSTSEC-|PYSEC-|OSV-\d|MAL-\d|SNYK-)/i;
const NAMES_A_DEPENDENCY = /vulnerab|dependenc|advisory/i;
const LISTS_DEPENDENCIES =
  /(?:\.lock|(?:lock|shrinkwrap)\.(?:json|yaml)|package\.json|(?:pyproject|Cargo)\.toml|go\.(?:mod|sum)|(?:requirements|constraints)[\w./-]{0,40}\.txt)$/;

/** Whether a rule's id or name says that it finds secrets which are written into a file. */
export function namesSecretRule(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  return NAMES_A_SECRET.test(words) && !HANDLES_A_SECRET.test(words);
}

/** Only its start counts, since the rest of a message may quote the scanned file. */
export function saysHardcodedSecret(message: string): boolean {
  return SAYS_HARDCODED.test(message);
}

export function isHardcodedSecretCwe(tag: string): boolean {
  return HARDCODED_CWE.test(tag);
}

/** A rule that is only named after an advisory or a dependency may as well match code, so its file decides. */
export function concernsDependency(ruleId: string, path: string | undefined): boolean {
  if (path === undefined) return false;
  const advisory = ADVISORY.exec(ruleId);
  return (
    advisory?.index === 0 || ((advisory !== null || NAMES_A_DEPENDENCY.test(ruleId)) && LISTS_DEPENDENCIES.test(path))
  );
}
