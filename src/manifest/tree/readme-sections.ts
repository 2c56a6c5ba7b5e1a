const FOR_MAINTAINERS = /\b(?:develop|contribut|test|releas|bench|maintain|hack|lint|publish)/i;
const FOR_USERS = /install|set ?up|bootstrap/i;
const HEADING = /^(#{1,6}) /;

/** Takes a README's lines in order, and says of each whether it is in a section on working on the project. */
export function maintainerSections(): (line: string) => boolean {
  let isFenced = false;
  let openedAt: number | undefined;
  return (line) => {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const level = isFenced ? undefined : HEADING.exec(line)?.[1]?.length;
    if (level !== undefined) {
      if (level <= (openedAt ?? 0) || FOR_USERS.test(line)) openedAt = undefined;
      // The title is the project's name, whatever it says.
      if (level > 1 && FOR_MAINTAINERS.test(line) && !FOR_USERS.test(line)) openedAt ??= level;
    }
    return openedAt !== undefined && !FOR_USERS.test(line);
  };
}
