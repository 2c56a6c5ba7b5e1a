import {
  PUBLISHING_ACTIONS,
  PUBLISHING_COMMANDS,
  PUBLISHING_SETTINGS,
  REGISTRY_SECRETS,
  RELEASE_PROGRAMS,
  TASK_PROGRAMS,
} from "../manifest/tools/publishers.js";

// Between a tool and its verb: flags, on continued lines too, or the quotes and commas of an argument list.
const THEN = String.raw`[\s"',[\]\\]{1,20}(?:\S{1,60}(?:[ \t]+|(?<=\\)\r?\n[ \t]*)){0,12}?["']?`;
// Only a flag that is always given: one inside quotes or an expression may depend on an input.
const DRY_RUN = String.raw`[\w \t=./-]{0,80} --dry-run[ \t]*(?:\r?\n|$| --?\w)`;
const USES = String.raw`\buses: *["']?`;

const PUBLISHES = new RegExp(
  [
    ...PUBLISHING_COMMANDS.map(
      ([programs, verb]) => String.raw`\b(?:${programs})(?:@[\w.^~]+)?${THEN}${verb}\b(?!${DRY_RUN})`,
    ),
    String.raw`\b(?:${TASK_PROGRAMS}) (?:\w+:)?(?:release|publish)\b(?!${DRY_RUN})`,
    String.raw`\b(?:${RELEASE_PROGRAMS})\b`,
    `${USES}(?:${PUBLISHING_ACTIONS.join("|")})[@/]`,
    ...PUBLISHING_SETTINGS,
    String.raw`\bsecrets\.${REGISTRY_SECRETS}\b`,
  ].join("|"),
  "i",
);
const ACTION_NAMED_FOR_IT = new RegExp(
  String.raw`${USES}[\w./-]{1,200}(?:publish|release)(?:e?r)?(?:-action|\.ya?ml)?@`,
  "i",
);

/**
 * The offset of a command that publishes. An action gets the job's token without being handed it, so where that token
 * may write, an unknown action is believed when its own name says that it publishes.
 */
export function findPublishingCommand(commands: string, tokenMayWrite: boolean): number | undefined {
  return (PUBLISHES.exec(commands) ?? (tokenMayWrite ? ACTION_NAMED_FOR_IT.exec(commands) : null))?.index;
}

const ANY_PROGRAM_PUBLISHES = new RegExp(
  String.raw`^(?:run:)?[ \t]*(?:npx |uvx )?[\w./@-]{1,80} (?:publish|release)(?![\w-])(?!${DRY_RUN})`,
  "m",
);

/** For a workflow that is able to publish: the offset at which it tells any program to. */
export function findOrderToPublish(commands: string): number | undefined {
  return ANY_PROGRAM_PUBLISHES.exec(commands)?.index;
}
