/** Words that say "put your own value here". */
const MARKERS =
  "your|my|our|the|an?|some|example|sample|dummy|fake|mock|test|testing|demo|placeholder|redacted|masked|removed|" +
  "change|replace|insert|enter|paste|put|me|this|with|here|goes|todo|tbd|fixme|not|real|none|null|nil|undefined|" +
  "true|false|empty|string|foo|bar|baz|x+|changeme|replaceme";
const NOUNS =
  "api|access|auth|bearer|basic|client|private|personal|secret|token|key|apikey|pass|password|passwd|pwd|pat|" +
  "credentials?|value|id|user|username|name|app|bot|db|env|sk|ghp|github|gitlab|openai|anthropic|aws|slack|google";
const STAND_IN_WORD = new RegExp(`^(?:${MARKERS}|${NOUNS})$`, "i");
const STAND_IN_PART = /example|sample|dummy|fake|mock|test|placeholder|redacted|your|here|token|secret|key|not|real/gi;

/** `<token>`, `${TOKEN}`, `{{ token }}`, `$TOKEN`, `%TOKEN%`, `%s`, `YOUR_ACME_TOKEN` and the like. */
const TEMPLATE =
  /^(?:<[A-Za-z _.-]+>|\[[A-Za-z _.-]+\]|\$?\{\{?[^{}]*\}\}?|\$\([^()]*\)|\$[A-Z_][A-Z\d_]*|%[A-Za-z_]+%?|(?:your|YOUR)(?:[_ -][A-Za-z]{1,12})+)$/;
/** `xoxb-your-bot-token`, `example-weather-key`, `sk-ant-...`: a token's prefix, then words that ask for one, or a gap. */
const PHRASE =
  /^(?:[a-z]{2,6}[_-]){0,2}(?:\.{3}|\*{3,}|(?:your|insert|enter|paste|replace[_-]with|example|sample|dummy|fake)[_-](?:[a-z]{1,12}[_-]){0,3}(?:key|token|secret|password)(?:[_-]here)?)$/i;
/** A whole setting may stand in quotes. */
const SETTING = /^(?:(?:export )?[A-Z][A-Z_]*_[A-Z]+=|Authorization: )(?=[^=])/;
/** The keys in Amazon's documentation, with or without their prefix. */
const AWS_EXAMPLE = /^(?:(?:A[A-Z]{3})?[A-Z\d]{9}EXAMPLE|[\w/+]{30}EXAMPLEKEY)$/;
const LONGEST_STAND_IN = 200;

/**
 * Whether a value plainly holds no secret, so that it can stay readable.
 * This only decides what is shown. Proving a placeholder is the checker's job.
 */
export function isStandIn(text: string): boolean {
  if (text.length > LONGEST_STAND_IN) return false;
  const value = text.replace(SETTING, "");
  if (TEMPLATE.test(value) || PHRASE.test(value) || AWS_EXAMPLE.test(value)) return true;
  if (/\d/.test(value)) return false;
  const words = value.split(/[\s_.*…:-]+|(?<=[a-z])(?=[A-Z][a-z])/);
  return words.every((word) => word === "" || STAND_IN_WORD.test(word));
}

/** Whether too little is left of a token's random part, once repeats and filler words are gone. */
export function isFiller(body: string): boolean {
  if (body.length > LONGEST_STAND_IN) return false;
  if (isStandIn(body)) return true;
  const rest = body
    .replace(STAND_IN_PART, "")
    .replace(/[^A-Za-z\d]/g, "")
    .replace(/(.)\1{3,}/g, "");
  return rest.length < 8 && rest.length * 2 < body.length;
}
