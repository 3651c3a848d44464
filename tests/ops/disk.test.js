import assert from "node:assert/strict";
import { rm } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { run, scratchFolder, startService } from "../support/service.js";
import { SteadyCrowd } from "./steady-crowd.js";

/** Runs a program with a small tmpfs, which only it can see, on a folder. It needs no root. */
function onSmallDisk(folder, ...program) {
  const [uid, gid] = [process.getuid(), process.getgid()];
  const asBefore = uid ? ["unshare", `--map-user=${uid}`, `--map-group=${gid}`] : [];
  const script = 'mount -t tmpfs -o size=128m,mode=1777 small "$TMPDIR" && exec "$@"';
  const namespaces = uid ? ["--map-root-user", "--mount"] : ["--mount"];
  return run("unshare", [...namespaces, "sh", "-c", script, "-", ...asBefore, ...program], {
    env: { ...process.env, TMPDIR: folder },
    timeout: 300_000,
  });
}

test("on a full disk, answers are refused and not lost, the operator is told, and all goes on once there is room", async (t) => {
  const folder = await scratchFolder();
  t.after(() => rm(folder, { recursive: true }));
  const refusal = await onSmallDisk(folder, "true").then(
    () => null,
    (error) => error.stderr || error.message,
  );
  if (refusal) return t.skip(`this machine allows no mount namespace: ${refusal.trim()}`);
  const scenario = fileURLToPath(new URL("full-disk.js", import.meta.url));
  await assert.doesNotReject(onSmallDisk(folder, process.execPath, scenario));
});

// A limit on file size works on any machine, and is harsher: PostgreSQL can't write its log, nor recover.
test("while no file can be written, nothing is acknowledged; afterwards it all goes on by itself", async (t) => {
  const service = await startService();
  const crowd = new SteadyCrowd(service);
  t.after(() => (crowd.stop(), service.stop()));
  async function limitFiles(bytes) {
    const limit = ({ pid, uid, gid }) =>
      run("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`], { uid, gid }).catch((error) =>
        assert.match(error.stderr, /No such process/),
      );
    // First `serve`, so that whatever it starts too late to be listed inherits the limit.
    await limit({ pid: service.process.pid });
    for (const each of await service.processes()) await limit(each);
  }
  await crowd.begin(200);
  await crowd.advance(40);
  await limitFiles(0);
  crowd.allow(60);
  await service.logs(/PostgreSQL ended/);
  const before = [crowd.acknowledged.length, crowd.codes.size];
  crowd.allow(60);
  assert.equal((await fetch(`${service.url}/readyz`)).status, 503);
  assert.deepEqual([crowd.acknowledged.length, crowd.codes.size], before);
  await limitFiles("unlimited");
  await crowd.finishAndAudit();
});
