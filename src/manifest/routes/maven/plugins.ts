import { wordsOf } from "../../tools/arguments.js";

/** They test, check, sign or upload. Nothing that they read is packed. */
const CHECKS = `surefire failsafe invoker checkstyle pmd spotbugs findbugs jacoco pitest enforcer spotless fmt formatter
  spring-javaformat impsort sortpom license-check apache-rat animal-sniffer forbiddenapis japicmp revapi modernizer ktlint
  detekt dependency-check sonar coveralls versions clean site project-info-reports install deploy release gpg toolchains
  nexus-staging central-publishing`;

/** They read the standard layout and what their configuration names. */
const BUILDERS = `compiler resources jar war ear source javadoc shade assembly dependency plugin remote-resources flatten
  build-helper buildnumber properties templating git-commit-id git-commit-id-plugin bnd bundle moditect kotlin dokka scala
  spring-boot quarkus micronaut native jib jlink appassembler protobuf antlr4 avro jaxb2 jsonschema2pojo openapi-generator
  lombok cyclonedx license`;

const ROLES = new Map([
  ...wordsOf(CHECKS).map((name) => [name, "check"] as const),
  ...wordsOf(BUILDERS).map((name) => [name, "build"] as const),
]);

/** Parents from a registry that add nothing but licences to the standard layout. */
export const PLAIN_PARENTS = wordsOf("spring-boot-starter-parent micronaut-parent oss-parent apache");

/** What the assembly plugin's own descriptors take besides the jar. */
export const ASSEMBLIES = new Map([
  ["src", "src"],
  ["project", "."],
]);

/** Undefined for a plugin that may do anything. */
export function roleOf(artifactId: string): "check" | "build" | undefined {
  return ROLES.get(artifactId.replace(/^maven-(.*)-plugin$|^(.*)-maven(?:-plugin)?$/, "$1$2"));
}
