import assert from "node:assert/strict";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { command, freePort, run, until } from "../support/service.js";
import { join, running, useService } from "./support.js";

const service = await useService();
const crowdtune = (name, env) => run(command, [name], { env: { ...service.env, ...env } });

const isAlive = (pid) =>
  readFile(`/proc/${pid}/stat`, "utf8").then(
    (line) => !/\) Z/.test(line),
    () => false,
  );

test("the key is the owner's alone, and the command prints a link that signs in", async () => {
  assert.equal((await stat(joinPath(service.data, "owner.key"))).mode & 0o777, 0o600);
  const link = new URL((await crowdtune("signin")).stdout);
  const headers = { authorization: null, origin: service.url };
  assert.equal(link.origin, service.url);
  assert.equal(
    (await service.request("POST", "/session", { token: link.hash.slice(1) }, headers)).status,
    200,
  );
  assert.equal((await service.call("GET", "/service")).reach, "machine");
});

test("what stops it from starting is named", async () => {
  const port = String(await freePort());
  const elsewhere = joinPath(service.folder, "second");
  await assert.rejects(crowdtune("serve", { CROWDTUNE_PORT: port }), /another crowdtune is using/);
  await assert.rejects(
    crowdtune("serve", { CROWDTUNE_DATA: elsewhere }),
    /could not listen on 127.0.0.1.*CROWDTUNE_PORT/,
  );
  await assert.rejects(crowdtune("serve", { CROWDTUNE_PORT: "http" }), /CROWDTUNE_PORT must be/);
  await assert.rejects(
    crowdtune("serve", { CROWDTUNE_PUBLIC_URL: "example.test" }),
    /CROWDTUNE_PUBLIC_URL must be/,
  );
  await assert.rejects(
    crowdtune("serve", { CROWDTUNE_TRUSTED_PROXY: "127.0.0.1, 10.0.0.0/33" }),
    /CROWDTUNE_TRUSTED_PROXY must be.*"10.0.0.0\/33"/,
  );
  await assert.rejects(crowdtune("signin", { CROWDTUNE_PORT: port }), /Is crowdtune running/);
  await writeFile(joinPath(elsewhere, "settings.ini"), "port = 1\nprot = 2\n");
  await assert.rejects(crowdtune("serve", { CROWDTUNE_DATA: elsewhere }), /settings.ini, line 2/);
});

test("a fit that fails is reported, the last model is kept, and tasks are still served", async () => {
  const study = await running(service, { crowd: { platform: "me" } });
  const worker = await join(service, study, "w");
  await worker.work(undefined, 3);
  const { best } = await service.fitted(study.id, 3);
  const shift = (by) =>
    service.sql(
      `UPDATE answer SET points[1] = points[1] + ${by} WHERE id = (SELECT min(id) FROM answer WHERE study_id = ${study.id})`,
    );
  await shift(4);
  await worker.work(undefined, 12);
  const failing = await service.studyWhen(study.id, ({ problem }) => problem);
  assert.match(failing.problem, /fit job failed/);
  assert.deepEqual([failing.best, failing.fitted, failing.answers], [best, 3, 15]);
  await shift(-4);
  await service.studyWhen(study.id, ({ fitted, problem }) => fitted === 15 && !problem);
});

test("Ctrl-C, or a kill, leaves no process behind, and everything is there after a restart", async () => {
  const before = await service.call("GET", "/studies");
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const started = await service.processes();
    const status = await service.halt(signal);
    const left = async () =>
      (await Promise.all(started.map(({ pid }) => isAlive(pid)))).filter(Boolean).length;
    if (signal === "SIGINT") assert.deepEqual([status, await left()], [0, 0]);
    await until(async () => (await left()) === 0);
    await service.start();
    assert.deepEqual(await service.call("GET", "/studies"), before);
  }
});

test("settings.ini names a public URL, which links and the origin check then use", async () => {
  await service.halt();
  await writeFile(
    joinPath(service.data, "settings.ini"),
    "; a tunnel\nPublic_URL = https://crowd.example.test:443/\n",
  );
  await service.start();
  const { base_url, reach } = await service.call("GET", "/service");
  assert.deepEqual([base_url, reach], ["https://crowd.example.test", "public"]);
  const token = new URL((await crowdtune("signin")).stdout).hash.slice(1);
  const reply = await service.request(
    "POST",
    "/session",
    { token },
    { authorization: null, origin: base_url },
  );
  assert.match(reply.headers.get("set-cookie"), /; Secure$/);
});
