/** Captures the user, the password and what follows the `@`. A token may stand there alone, in the password's place. */
export const CREDENTIAL_URL =
  /\b(?:jdbc:)?[a-z][a-z\d+]{0,24}:\/\/(?:([^\s:/@"'`]*):)?(<[^<>@"'`]*>|\$?\{\{[^{}@"'`]*\}\}|[^\s/@"'`]+)@([^\s"'`,;)]*)/g;

/** A port, or a few words such as `db-2` or `myFirstDatabase`. */
const PLAIN = /^(?=.{0,24}$)(?:\d{1,5}|[A-Z_]{1,16}|(?:[A-Za-z][a-z]{0,15}\d{0,2}[-_]?){0,4})$/;
const NAMES_A_SECRET = /pass|pwd|key|token|secret|sig|credential|auth$|code$/i;

/** The parts of a URL, besides its password, that could be a secret too. */
export function valuesInUrl(user: string, address: string): string[] {
  const [place = "", ...parameters] = address.split(/[?&#]/);
  const values = [user, ...place.split(/[/:.]/)].filter((part) => !PLAIN.test(part));
  for (const parameter of parameters) {
    const [name = "", ...rest] = parameter.split("=");
    const value = rest.join("=");
    if (!PLAIN.test(name)) values.push(name);
    if (NAMES_A_SECRET.test(name) || !PLAIN.test(value)) values.push(value);
  }
  return values;
}
