/** How a build tool finds its inputs. Lists are separated by spaces. */
export interface Builder {
  /** Its configuration is `NAME.config.*`, `.NAMErc*` or the field NAME of package.json. */
  readonly configs?: string;
  /** What it takes when neither its arguments nor its configuration name an entry. */
  readonly defaults?: string;
  /** What it may take whatever they say. */
  readonly always?: string;
  /** Words of its command line that are no paths. */
  readonly commands?: string;
  /** A flag that takes no value here, though it names the output elsewhere. */
  readonly switch?: string;
  /** It finds the sources of the entry points in package.json by itself. */
  readonly infersEntries?: boolean;
  /** It also packs the files that the code reads. */
  readonly tracesReads?: boolean;
  /** It converts each file of the folders that it is given. */
  readonly transpiles?: boolean;
  /** It may compile all that tsconfig.json includes. */
  readonly runsTsc?: boolean;
}

const STYLES = "postcss tailwind";
const INFERRING: Builder = { always: "src", infersEntries: true, commands: "build" };

export const BUILDERS: ReadonlyMap<string, Builder> = new Map(
  Object.entries<Builder>({
    esbuild: {},
    "bun build": {},
    tsup: { configs: `tsup ${STYLES}`, defaults: "src/index.*", commands: "build" },
    "tsup-node": { configs: `tsup ${STYLES}`, defaults: "src/index.*" },
    tsdown: { configs: "tsdown", defaults: "src/index.*", commands: "build" },
    rollup: { configs: `rollup babel ${STYLES}` },
    rolldown: { configs: "rolldown" },
    vite: { configs: `vite svelte ${STYLES}`, always: "index.html public .env .env.production", commands: "build" },
    webpack: { configs: `webpack babel swc ${STYLES}`, defaults: "src", commands: "build bundle" },
    "webpack-cli": { configs: `webpack babel swc ${STYLES}`, defaults: "src", commands: "build bundle" },
    rspack: { configs: `rspack ${STYLES}`, defaults: "src", commands: "build" },
    rslib: { ...INFERRING, configs: `rslib ${STYLES}`, runsTsc: true },
    parcel: { ...INFERRING, configs: `parcel babel ${STYLES}`, tracesReads: true },
    browserify: { configs: "browserify babel", switch: "-d", tracesReads: true },
    ncc: { commands: "build", switch: "-d", infersEntries: true, tracesReads: true },
    unbuild: { ...INFERRING, configs: "build unbuild" },
    obuild: { ...INFERRING, configs: "build" },
    mkdist: { defaults: "src" },
    microbundle: { ...INFERRING, configs: `babel ${STYLES}`, runsTsc: true },
    tsdx: { ...INFERRING, configs: "tsdx babel", runsTsc: true },
    bunchee: INFERRING,
    pkgroll: INFERRING,
    tshy: { ...INFERRING, configs: "tshy" },
    zshy: { ...INFERRING, configs: "zshy", runsTsc: true },
    babel: { configs: "babel", transpiles: true },
    swc: { configs: "swc", transpiles: true },
    sucrase: { transpiles: true },
    coffee: { transpiles: true },
    terser: {},
    uglifyjs: {},
    cleancss: {},
    sass: {},
    lessc: {},
    lightningcss: {},
    "dts-bundle-generator": {},
    "api-extractor": { configs: "api-extractor", commands: "run" },
    postcss: { configs: STYLES },
    tailwindcss: { configs: STYLES },
    gulp: { configs: "gulpfile" },
    grunt: { configs: "Gruntfile gruntfile" },
  }),
);
