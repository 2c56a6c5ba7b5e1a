import type { FieldKind } from "./field-kinds.js";
import { guessBesidePlaces, guessInCode, guessInMessage, occurrences, oddWords } from "./guesses.js";
import { isDistinctive } from "./randomness.js";
import type { Sighting, Sightings } from "./sightings.js";
import type { Span } from "./spans.js";

/** A text of a finding whose rule detects secrets. */
export interface Suspect {
  readonly sighting: Sighting;
  readonly kind: FieldKind;
}

/** Whether the rule detects secrets, or is about their handling or theft and so may print one. */
export type Suspicion = "detected" | "mentioned";

/** More than any real finding reveals. It keeps the search for their repeats linear. */
const SECRETS_PER_FINDING = 16;
const SHORTEST_IN_PROSE = 6;
/** Bandit's message gives the match, also when that is a stand-in. */
const NAMES_PASSWORD = /^Possible hardcoded password: '/;
const GUESSES: readonly ((text: string) => Span[])[] = [oddWords, guessInMessage, guessInCode, guessBesidePlaces];

/** The rule says that there is a secret here. Unless the scanner names it, the texts lose whatever could be one. */
export function hideSuspects(suspects: readonly Suspect[], sightings: Sightings, suspicion?: Suspicion): void {
  const guess = (sighting: Sighting, how: (typeof GUESSES)[number], spreads?: typeof cannotBeAWord): void => {
    const bit = 1 << GUESSES.indexOf(how);
    if (!(sighting.guessed & bit)) sightings.hide(sighting, how(sighting.plain), spreads);
    sighting.guessed |= bit;
  };
  const named = secretsIn(suspects, (kind) => kind === "message" || kind === "secret");
  const quotesIt = suspects.some(({ sighting, kind }) => kind === "message" && NAMES_PASSWORD.test(sighting.plain));
  for (const { sighting, kind } of suspects) {
    if (kind === "code" && !quotesIt && !named.some((secret) => sighting.plain.includes(secret))) {
      guess(sighting, suspicion === "mentioned" ? guessBesidePlaces : guessInCode, cannotBeAWord);
    } else if (kind === "message" && named.length === 0) guess(sighting, guessInMessage);
    else if (kind !== "secret") guess(sighting, oddWords);
  }
  const secrets = secretsIn(suspects, () => true).filter((secret) => !isDistinctive(secret));
  for (const { sighting, kind } of suspects) {
    // In a sentence, a short secret such as "a" or "in" is far more likely to be the word.
    const sought = secrets.filter((secret) => kind === "code" || secret.length >= SHORTEST_IN_PROSE);
    const repeats = sought.flatMap((secret) => occurrences(secret, sighting.plain));
    sightings.hide(sighting, repeats, () => false);
  }
}

function secretsIn(suspects: readonly Suspect[], counts: (kind: FieldKind) => boolean): string[] {
  const secrets: string[] = [];
  for (const { sighting, kind } of suspects) {
    if (!counts(kind)) continue;
    for (const { start, end } of sighting.spans.slice(0, SECRETS_PER_FINDING - secrets.length)) {
      const secret = sighting.plain.slice(start, end);
      if (!secrets.includes(secret)) secrets.push(secret);
    }
  }
  return secrets;
}

function cannotBeAWord(secret: string): boolean {
  return isDistinctive(secret) && !/\s/.test(secret);
}
