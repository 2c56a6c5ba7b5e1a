import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";

function programFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions.map((version) => join(DEBIAN, version, "bin"))];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (!found) throw new Error("PostgreSQL is not installed. Run .ci/tools/postgresql.sh.");
  return found;
}

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A throw-away server on loopback. */
export async function startPostgres() {
  const [programs, user, port] = [programFolder(), owner(), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), "twokey-postgres-"));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    promisify(execFile)(join(programs, program), ["-D", join(folder, "data"), ...args], { ...user, cwd: folder });
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const start = () => run("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", options);
  // "immediate" is a crash: the next start recovers from the write-ahead log.
  const stop = (mode = "immediate") => run("pg_ctl", "stop", "-w", "-m", mode);
  await run("initdb", "-U", "twokey", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
  await start();

  const urlOf = (name) => `postgres://twokey@127.0.0.1:${port}/${name}`;
  let databases = 0;
  return {
    start,
    stop,
    async newDatabase() {
      const name = `test${++databases}`;
      const client = new pg.Client(urlOf("postgres"));
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    async remove() {
      await stop().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
