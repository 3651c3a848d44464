import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { after, test } from "node:test";
import { join, running, useService } from "../api/support.js";
import { command, scratchFolder } from "../support/service.js";
import { post, rawSocket, rawSockets } from "./support.js";

// With 512 open files, the service takes 128 connections.
const folder = await scratchFolder();
after(() => rm(folder, { recursive: true }));
await writeFile(`${folder}/limited`, `#!/bin/sh\nulimit -n 512 && exec '${command}' "$@"\n`, { mode: 0o755 });
const service = await useService({ program: `${folder}/limited` });

for (const [what, text] of [
  ["idle after a request", "GET /static/api.js HTTP/1.1\r\nHost: x\r\n\r\n"],
  ["never send their bodies", post("/worker/next", 100)],
]) {
  test(`callers who ${what} can't hold every connection, nor end a designer's`, async (t) => {
    const study = await running(service, { crowd: { platform: "me" } });
    const watcher = await rawSocket(
      service,
      `GET /api/v1/studies/${study.id}/events HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${service.key}\r\n\r\n`,
    );
    await watcher.hears(/data:/);
    const all = await rawSockets(t, 400, service, text);
    await all[200].closes();

    const body = JSON.stringify({ token: study.join_token, worker: "late" });
    const newcomer = await rawSocket(service, post("/worker/join", body.length) + body);
    assert.match(await newcomer.hears(/\r\n\r\n/), /^HTTP\/1.1 200/);
    await (await join(service, study, "late")).work(undefined, 1);
    await watcher.hears(/data:[^]*data:/);
    for (const { socket } of [watcher, newcomer]) socket.destroy();
  });
}
