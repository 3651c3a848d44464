// What a request may hold, and what callers who are not signed in can make the service keep.
import assert from "node:assert/strict";
import { readdir, stat } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { describe, test } from "node:test";
import { draft, join, refused, running, seeded, unitParameters, useService } from "../api/support.js";
import { until } from "../support/service.js";
import { holdLock, peakMemory, post, rawSocket, rawSockets, untilBlocked } from "./support.js";

const service = await useService();
const study = await running(service, { crowd: { platform: "me" } });
const worker = await join(service, study, "w");
const next = (extra) =>
  service.request("POST", "/worker/next", `{"sitting": "${worker.sitting}", "x": ${extra}}`);

describe("slow callers are sent away, and the rest are served meanwhile", { concurrency: true }, () => {
  test("one who never speaks", async () => {
    assert.equal(await (await rawSocket(service, "")).closes(), "");
  });

  test("one whose headers never end, also after a whole request", async () => {
    const { socket, hears, closes } = await rawSocket(service, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n");
    await hears(/"ok"/);
    socket.write("GET /healthz HTTP/1.1\r\n");
    const dripping = setInterval(() => socket.write("X-More: 1\r\n"), 700);
    await closes().finally(() => clearInterval(dripping));
  });

  test("but not one who pauses between requests", async () => {
    const request = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";
    const { socket, hears } = await rawSocket(service, request);
    await hears(/"ok"/);
    await (await rawSocket(service, "")).closes();
    socket.write(request);
    await hears(/"ok"[^]*"ok"/);
    socket.destroy();
  });

  test("JSON may be 64 deep, whatever its strings hold", async () => {
    const random = seeded(5);
    const noise = () =>
      JSON.stringify(Array.from({ length: 6 }, () => '"\\[{]},'[Math.floor(7 * random())]).join(""));
    const nested = (depth) =>
      depth === 0
        ? noise()
        : random() < 0.5
          ? `[${noise()},${nested(depth - 1)}]`
          : `{${noise()}:${nested(depth - 1)}}`;
    for (let i = 0; i < 10; i++) {
      assert.equal((await next(nested(63))).status, 200);
      refused(await next(nested(64)), 400, /nested more than 64 deep/);
    }
    refused(await next("[".repeat(60000)), 400, /nested more than 64 deep/);
  });

  test("headers past their limit are refused", async () => {
    const { socket, hears } = await rawSocket(
      service,
      `GET / HTTP/1.1\r\nHost: x\r\nCookie: ${"a".repeat(40000)}`,
    );
    assert.match(await hears(/\r\n\r\n/), /^HTTP\/1.1 431/);
    socket.destroy();
  });

  test("parameters, designs, a trace and a CSV row have limits", async () => {
    const create = (count) =>
      service.request("POST", "/studies", { subject: { kind: "custom" }, parameters: unitParameters(count) });
    assert.equal((await create(200)).status, 201);
    refused(await create(201), 422, /parameters.*limit is 200/);
    const designs = Array(5001).fill([0, 0]);
    refused(await service.request("POST", `/studies/${study.id}/predict`, { designs }), 422, /limit is 5000/);
    const answer = { sitting: worker.sitting, task: 1, value: 0, trace: Array(2001).fill([0, 0]) };
    refused(await service.request("POST", "/worker/answer", answer), 422, /trace.*limit is 2000/);
    const wide = `worker,left_p0,left_p1,right_p0,right_p1,answer\n${",".repeat(20001)}\n`;
    refused(
      await service.request("POST", `/studies/${study.id}/answers`, wide),
      422,
      /line 2: the row is too long/,
    );
  });

  test("an import that would take a study past a million answers is refused whole", async () => {
    const { id } = await draft(service, { mode: "map" });
    await service.sql(`UPDATE study SET answers = 999999 WHERE id = ${id}`);
    const csv = "worker,left_p0,left_p1,right_p0,right_p1,answer\na,0,0,1,1,2\na,0,1,1,0,4\n";
    refused(await service.request("POST", `/studies/${id}/answers`, csv), 422, /limit is 1000000/);
    assert.equal(await service.sql(`SELECT count(*) FROM answer WHERE study_id = ${id}`), "0");
  });
});

test("JSON that would swell when parsed is refused before it has", async () => {
  for (const value of ["{}", "0"]) {
    const body = `{"name": [${`${value},`.repeat(5e6)}0]}`;
    refused(await service.request("POST", "/studies", body), 413, /more than 1100000 values/);
  }
  assert.ok((await peakMemory(service)) < 150);
});

test("nothing of a large body is written to disk before its key has been checked", async () => {
  const release = await holdLock(service, "LOCK credential");
  const { socket, hears } = await rawSocket(
    service,
    post("/assets", 1 << 29, "Authorization: Bearer wrong\r\n"),
  );
  socket.write(Buffer.alloc(32 << 20));
  await untilBlocked(service);
  await worker.next();
  const folder = joinPath(service.data, "tmp");
  const [name] = await readdir(folder);
  assert.ok((await stat(joinPath(folder, name))).size <= 32768);
  await release();
  await hears(/^HTTP\/1.1 401/);
  await until(async () => (await readdir(folder)).length === 0, "the file to be removed");
  socket.destroy();
});

test("many unfinished bodies share a fixed amount of memory, and the oldest give way", async (t) => {
  const upload = await rawSocket(
    service,
    post("/assets", 1 << 28, `Authorization: Bearer ${service.key}\r\n`),
  );
  const all = await rawSockets(t, 3500, service, post("/worker/answer", 65000) + " ".repeat(64000));
  await all[1500].closes();
  await worker.work(undefined, 2);
  assert.ok((await peakMemory(service)) < 250);
  assert.deepEqual([all.at(-1).socket.destroyed, upload.socket.destroyed], [false, false]);
  upload.socket.destroy();
});

test("a caller who asks again and again, and reads nothing, is cut off", async () => {
  const request = "GET /static/samples/head.glb HTTP/1.1\r\nHost: x\r\n\r\n";
  const { socket } = await rawSocket(service, request, { deaf: true });
  for (let asked = 0; asked < 100 && !socket.destroyed; asked++) {
    await worker.next();
    socket.write(request);
  }
  assert.ok(socket.destroyed);
});
