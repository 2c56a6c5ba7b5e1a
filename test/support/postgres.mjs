import { execFile, execFileSync, spawn } from "node:child_process";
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
  const [data, asOwner] = [join(folder, "data"), { ...user, cwd: folder }];
  const setUp = ["-D", data, "-U", "twokey", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  await promisify(execFile)(join(programs, "initdb"), setUp, asOwner);

  // A child and no daemon, so that it ends with an interrupted test run.
  let server;
  let closed;
  const start = () =>
    new Promise((resolve, reject) => {
      server = spawn(join(programs, "postgres"), ["-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""], asOwner);
      let log = "";
      server.stderr.on("data", (text) => {
        log = (log + text).slice(-10_000);
        if (log.includes("ready to accept connections")) resolve();
      });
      closed = once(server, "close").then(() => reject(new Error(`PostgreSQL ended: ${log}`)));
    });
  // "immediate" is a crash: the next start recovers from the write-ahead log.
  const stop = (mode = "immediate") => {
    server.kill(mode === "fast" ? "SIGINT" : "SIGQUIT");
    return closed;
  };
  await start();

  const urlOf = (name) => `postgres://twokey@127.0.0.1:${port}/${name}`;
  let databases = 0;
  return {
    start,
    stop,
    /** SIGSTOP freezes the server with its connections open, and SIGCONT thaws it. Each backend is a process. */
    signalAll(signal) {
      server.kill(signal);
      const backends = execFileSync("pgrep", ["-P", `${server.pid}`], { encoding: "utf8" });
      for (const pid of backends.trim().split("\n")) {
        try {
          process.kill(Number(pid), signal);
        } catch (error) {
          // It ended after it was listed.
          if (error.code !== "ESRCH") throw error;
        }
      }
    },
    async newDatabase() {
      const name = `test${++databases}`;
      const client = new pg.Client(urlOf("postgres"));
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    async remove() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
