import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { until } from "../support/service.js";

/** Sends bytes as they are, and collects what comes back, unless it is `deaf`. */
export async function rawSocket(service, text, { deaf = false } = {}) {
  const socket = connect(new URL(service.url).port, "127.0.0.1");
  await once(socket, "connect");
  let heard = "";
  socket.on("error", () => {});
  if (!deaf) socket.on("data", (data) => (heard += data));
  socket.write(text, "latin1");
  const hears = (pattern) => until(() => pattern.test(heard) && heard, String(pattern));
  return {
    socket,
    hears,
    closes: () => until(() => socket.destroyed, "the connection to close").then(() => heard),
  };
}

/** `count` of them, which are closed when the test ends. */
export async function rawSockets(t, count, ...rest) {
  const all = [];
  t.after(() => all.forEach(({ socket }) => socket.destroy()));
  while (all.length < count)
    all.push(
      ...(await Promise.all(
        Array.from({ length: Math.min(50, count - all.length) }, () => rawSocket(...rest)),
      )),
    );
  return all;
}

export const post = (path, length, more = "") =>
  `POST /api/v1${path} HTTP/1.1\r\nHost: x\r\nContent-Length: ${length}\r\n${more}\r\n`;

/** Megabytes that the web service has taken at its peak. Under a sanitizer that says nothing, and is given as 0. */
export async function peakMemory(service) {
  const { pid } = (await service.processes()).findLast(({ args }) => args.startsWith("kore"));
  const status = await readFile(`/proc/${pid}/status`, "utf8");
  return /sanitized/.test(service.program) ? 0 : status.match(/VmHWM:\s+(\d+)/)[1] / 1024;
}

/** Runs `sql` in a transaction, which keeps its locks until the returned function is called. */
export async function holdLock(service, sql) {
  const ended = service.sql(`SET application_name = holding; ${sql}; SELECT pg_sleep(100)`).catch(() => {});
  const holder = "FROM pg_stat_activity WHERE application_name = 'holding'";
  await until(() => service.sql(`SELECT pid ${holder} AND wait_event = 'PgSleep'`), "the lock");
  return async () => {
    await service.sql(`SELECT pg_terminate_backend(pid) ${holder}`);
    await ended;
  };
}

export const untilBlocked = (service, count = 1) =>
  until(
    async () =>
      (await service.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'")) >= count,
    "a query to wait for a lock",
  );
