// Replies that their callers don't read.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { draft, useService } from "../api/support.js";
import { until } from "../support/service.js";
import { linkHolder } from "../support/team.js";
import { rawSocket } from "./support.js";

const service = await useService();
const [REPLY_MIB, CAP_MIB] = [60, 512];

const ESTABLISHED = "01";
const hex = (port) => port.toString(16).toUpperCase().padStart(4, "0");

/** Asks for a reply, and stops reading once it has begun. */
async function askAndWait(t, path, header) {
  const request = `GET /api/v1${path} HTTP/1.1\r\nHost: ${new URL(service.url).host}\r\n${header}\r\n\r\n`;
  const { socket } = await rawSocket(service, request, { deaf: true });
  t.after(() => socket.destroy());
  await until(() => socket.bytesRead > 0, "the reply to begin");
  return socket;
}

/** Those that the service has not closed. A caller who does not read can't tell, but the kernel can. */
async function stillOpen(sockets) {
  const table = await readFile("/proc/net/tcp", "utf8");
  return sockets.filter(({ remotePort, localPort }) =>
    table.includes(`:${hex(remotePort)} 0100007F:${hex(localPort)} ${ESTABLISHED}`),
  );
}

test("strangers' unread replies are held to the cap, oldest first, and a designer's is kept", async (t) => {
  const study = await draft(service);
  await service.sql(`INSERT INTO favourite (study_id, name, design)
                     SELECT ${study.id}, 'Large', to_json(repeat('x', 1 << 20)) FROM generate_series(1, ${REPLY_MIB})`);
  const path = `/studies/${study.id}/favourites`;
  const { cookie } = (await linkHolder(service, service, study)).headers;
  const designer = await askAndWait(t, path, `Authorization: Bearer ${service.key}`);
  const fitting = Math.floor(CAP_MIB / REPLY_MIB);
  const strangers = [];
  while (strangers.length < fitting + 2) strangers.push(await askAndWait(t, path, `Cookie: ${cookie}`));

  await until(async () => (await stillOpen(strangers.slice(0, 2))).length === 0, "the oldest to be closed");
  const kept = [designer, ...strangers.slice(2)];
  assert.equal((await stillOpen(kept)).length, kept.length);
  for (const socket of [designer, strangers.at(-1)]) {
    socket.resume();
    await until(() => socket.bytesRead > REPLY_MIB << 20, "the whole reply");
  }
});
