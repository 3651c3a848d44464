// Run by disk.test.js, with TMPDIR on a small disk of its own, which this fills.
import assert from "node:assert/strict";
import { appendFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { command, run, startService, until } from "../support/service.js";
import { SteadyCrowd } from "./steady-crowd.js";

const MOST_MEGABYTES = 200;
const service = await startService();
const ballast = join(service.folder, "ballast");
const readiness = () =>
  fetch(`${service.url}/readyz`).then(
    (reply) => reply.status,
    () => 0,
  );

async function fill() {
  for (let written = 0; written < MOST_MEGABYTES; written++) await appendFile(ballast, Buffer.alloc(1 << 20));
}

// Long traces make the table of answers need more room within a few of them.
const trace = Array.from({ length: 200 }, (_, i) => [i, Math.sin(i) ** 2]);
const crowd = await new SteadyCrowd(service, { trace }).begin(400);
try {
  await crowd.advance(40);
  assert.equal(await readiness(), 200);
  await assert.rejects(fill(), { code: "ENOSPC" });
  crowd.allow(200);
  await until(() => crowd.failures.includes(503), "an answer to be refused");
  await service.logs(/the disk that holds \S+ is full/);
  await service.logs(/worker\/\w+: .*No space left on device/);
  assert.equal(await readiness(), 503);
  await rm(ballast);
  await crowd.advance(60);
  await until(async () => (await readiness()) === 200, "it to be ready again");

  crowd.allow(100);
  await assert.rejects(fill(), { code: "ENOSPC" });
  await service.crash();
  await assert.rejects(fill(), { code: "ENOSPC" });
  await assert.rejects(
    run(command, ["serve"], { env: service.env, timeout: 60_000 }),
    /is full[^]*No space left on device/,
  );
  await rm(ballast);
  await service.start();
  await crowd.finishAndAudit();
} finally {
  crowd.stop();
  await service.stop();
}
