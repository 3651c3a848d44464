// A PostgreSQL as several machines would share it: over TCP, with TLS, a password and a role that is no superuser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chown, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort, run, scratchFolder, until } from "../support/service.js";
import { certify } from "./certificate.js";

const INSTALLED = "/usr/lib/postgresql";
const PASSWORD = "it's a p@ss\\word";

/** PostgreSQL refuses to run as root. */
async function serverUser() {
  if (process.getuid() !== 0) return { uid: process.getuid(), gid: process.getgid() };
  const id = async (which) => Number((await run("id", [which, "postgres"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

export async function startDatabase() {
  const [folder, port, user] = [await scratchFolder(), await freePort(), await serverUser()];
  const programs = join(INSTALLED, (await readdir(INSTALLED)).sort().at(-1), "bin");
  const options = { cwd: folder, ...user };
  await chown(folder, user.uid, user.gid);
  await certify(folder, user);
  await run(
    join(programs, "initdb"),
    ["data", "--no-sync", "--auth=reject", "--encoding=UTF8", "--locale=C", "--username=admin"],
    options,
  );
  await writeFile(
    join(folder, "data/pg_hba.conf"),
    "local all admin trust\nhostssl all studio 127.0.0.1/32 scram-sha-256\n",
  );
  const settings = [
    "ssl=on",
    "ssl_cert_file=../fullchain.pem",
    "ssl_key_file=../privkey.pem",
    "log_min_messages=panic",
  ];
  const words = [
    "-D",
    "data",
    "-h",
    "127.0.0.1",
    "-p",
    String(port),
    "-k",
    folder,
    ...settings.map((each) => `--${each}`),
  ];
  const server = spawn(join(programs, "postgres"), words, { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  process.once("exit", () => server.kill("SIGQUIT"));
  const sql = (text) =>
    run("psql", ["-X", "-d", `host=${folder} port=${port} user=admin dbname=postgres`, "-c", text]);
  await until(
    () => sql(`CREATE ROLE studio LOGIN PASSWORD $$${PASSWORD}$$`).catch(() => false),
    "PostgreSQL",
  );

  return {
    /** Makes an empty database, and returns its URL. */
    async add(name) {
      await sql(`CREATE DATABASE ${name} OWNER studio`);
      const trust = `sslmode=verify-full&sslrootcert=${join(folder, "fullchain.pem")}`;
      return `postgresql://studio:${encodeURIComponent(PASSWORD)}@localhost:${port}/${name}?${trust}`;
    },
    async stop() {
      server.kill("SIGQUIT");
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
