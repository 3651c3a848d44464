// Starts the real service, with a database of its own, on a free port.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export const run = promisify(execFile);
export const command = resolve(process.env.CROWDTUNE_BUILD ?? "build", "crowdtune");

/** How long to wait for anything. Set it low to see a failure sooner. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const listens = (server) => once(server, "listening").catch(() => false);

/**
 * Below the ports that the kernel gives to outgoing connections, one of which could take it meanwhile. A socket that is
 * named after it keeps other tests off it for as long as this process lives.
 */
export async function freePort() {
  const port = 10000 + Math.floor(Math.random() * 22000);
  if (!(await listens(createServer().listen(`\0crowdtune-test-${port}`).unref()))) return freePort();
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await listens(server);
  await new Promise((closed) => server.close(closed));
  return isFree ? port : freePort();
}

/** Resolves with the first truthy result of `probe`. */
export async function until(probe, what = String(probe), patience = PATIENCE_MS) {
  const began = Date.now();
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() - began > patience) throw new Error(`Gave up waiting for: ${what}`);
    await sleep(2 + Math.min(100, (Date.now() - began) / 20));
  }
}

/** A folder that the postgres user can enter. */
export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "crowdtune-test-"));
  await chmod(folder, 0o755);
  return folder;
}

/** The environment without the developer's own crowdtune settings. */
export function environment(settings) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("CROWDTUNE_"));
  // Kore does not free what it holds at exit.
  return { ...Object.fromEntries(inherited), ASAN_OPTIONS: "detect_leaks=0", ...settings };
}

function signalIfAlive(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

class Service {
  log = "";

  constructor(folder, port, { env, program = command, args = [] }) {
    this.program = program;
    this.args = args;
    this.folder = folder;
    this.data = join(folder, "data");
    this.url = `http://127.0.0.1:${port}`;
    this.env = environment({ CROWDTUNE_DATA: this.data, CROWDTUNE_PORT: String(port), ...env });
  }

  async start() {
    const child = (this.process = spawn(this.program, ["serve", ...this.args], {
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    }));
    const from = this.log.length;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += text));
    const stopWithUs = () => child.kill();
    process.once("exit", stopWithUs);
    this.exited = once(child, "exit").finally(() => process.off("exit", stopWithUs));
    let closed = false;
    child.once("close", () => (closed = true));
    await until(() => {
      if (closed) throw new Error(`The service did not start:\n${this.log}`);
      return this.log.includes("Ctrl-C", from);
    });
    if (!this.args.includes("engine")) this.key = await readFile(join(this.data, "owner.key"), "utf8");
    return this;
  }

  /** Stops the service and keeps its data. */
  async halt(signal = "SIGTERM") {
    this.process?.kill(signal);
    return (await this.exited)?.[0];
  }

  async stop() {
    await this.halt();
    await rm(this.folder, { recursive: true, force: true });
    if (/Sanitizer|runtime error|sandbox violation|CRITICAL/.test(this.log)) throw new Error(this.log);
  }

  async request(method, path, body, headers = {}) {
    const raw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const all = { authorization: path.startsWith("/worker/") ? null : `Bearer ${this.key}`, ...headers };
    const reply = await fetch(`${this.url}/api/v1${path}`, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: Object.entries(all).filter(([, value]) => value !== null),
    });
    const bytes = Buffer.from(await reply.arrayBuffer());
    const isJson = bytes.length > 0 && /\bjson/.test(reply.headers.get("content-type"));
    return { status: reply.status, headers: reply.headers, body: isJson ? JSON.parse(bytes) : bytes };
  }

  /** The reply, once it is no longer 202. */
  settled(method, path, body) {
    return until(async () => {
      const reply = await this.request(method, path, body);
      return reply.status !== 202 && reply;
    }, `${method} ${path}`);
  }

  async call(method, path, body) {
    const reply = await this.settled(method, path, body);
    if (reply.status < 300) return reply.body;
    throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}\n${this.log}`);
  }

  /** The study, once it passes the test. */
  async studyWhen(id, test) {
    let study;
    try {
      await until(
        async () => test((study = await this.call("GET", `/studies/${id}`))),
        `study ${id}: ${test}`,
      );
    } catch (error) {
      const { state, answers, fitted, problem } = study ?? {};
      error.message += ` ${JSON.stringify({ state, answers, fitted, problem })}\n${await this.standing()}`;
      throw error;
    }
    return study;
  }

  fitted(id, answers) {
    return this.studyWhen(id, (study) => study.fitted >= answers);
  }

  /** The study, once the engine has nothing left to do for its model, its tasks or its rehearsal. */
  async idle(id) {
    const busy = `SELECT kind FROM job WHERE target = ${id} AND kind = ANY (study_job_kinds()) AND kind <> 'recruit'`;
    await until(async () => !(await this.sql(busy)), `the jobs of study ${id}`).catch(async (error) => {
      throw new Error(`${error.message}\n${await this.standing()}`, { cause: error });
    });
    return this.call("GET", `/studies/${id}`);
  }

  /** The engine's queue and the end of the log, to explain a wait that came to nothing. */
  async standing() {
    const jobs = await this.sql("SELECT now(), * FROM job ORDER BY due_at LIMIT 30").catch(String);
    return `${jobs}\n${this.log.slice(-3000)}`;
  }

  /** Waits for a line of the log, which comes by a pipe and so may trail a reply or an exit. */
  logs(pattern) {
    return until(() => pattern.test(this.log), `${pattern} in the log`).catch((error) => {
      throw new Error(`${error.message}\n${this.log}`, { cause: error });
    });
  }

  /** The service's processes, at any depth. */
  async processes() {
    const { stdout } = await run("ps", ["-e", "-o", "pid=,ppid=,uid=,gid=,args="]);
    const all = stdout.split("\n").map((line) => line.match(/(\d+) +(\d+) +(\d+) +(\d+) (.*)/) ?? []);
    const under = (parent) =>
      all
        .filter((row) => +row[2] === parent)
        .flatMap(([, pid, , uid, gid, args]) => [{ pid: +pid, uid: +uid, gid: +gid, args }, ...under(+pid)]);
    return under(this.process.pid);
  }

  /** Signals those of its processes whose command line matches, or the first few of them. There must be one. */
  async kill(pattern, signal = "SIGKILL", most = Infinity) {
    const matching = async () => (await this.processes()).filter(({ args }) => pattern.test(args));
    const victims = await until(
      () => matching().then((found) => found.length > 0 && found),
      `a process like ${pattern}`,
    );
    for (const { pid } of victims.slice(0, most)) signalIfAlive(pid, signal);
  }

  /** Kills `serve` and all its processes, so that none gets to tidy up. */
  async crash() {
    this.process.kill("SIGSTOP");
    await this.kill(/./);
    await this.halt("SIGKILL");
  }

  async signInLink() {
    return (await this.call("POST", "/signin-links")).url.replace(/^https?:\/\/[^/]+/, this.url);
  }

  /** How to connect to its database. */
  async database() {
    return this.env.CROWDTUNE_DATABASE_URL ?? readFile(join(this.data, "run", "database"), "utf8");
  }

  /** Makes another, empty database on its PostgreSQL, and says how to connect to that. */
  async addDatabase(name) {
    await this.sql(`CREATE DATABASE ${name}`);
    return (await this.database()).replace("dbname=postgres", `dbname=${name}`);
  }

  async sql(text) {
    const database = await this.database();
    const env = { ...process.env, PGOPTIONS: "-c search_path=crowdtune,public" };
    const { stdout } = await run("psql", ["-XqAt", "-v", "ON_ERROR_STOP=1", "-d", database, "-c", text], {
      env,
    });
    return stdout.trim();
  }
}

/** One that has not started yet. `options` may have its `env`, its `program`, and `args` for `serve`. */
export const newService = async (options = {}) =>
  new Service(await scratchFolder(), await freePort(), options);

export async function startService(options) {
  const service = await newService(options);
  await service.start().catch(async (error) => {
    await service.stop();
    throw error;
  });
  return service;
}
