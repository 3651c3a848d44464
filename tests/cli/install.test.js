import assert from "node:assert/strict";
import { readFile, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { command, run, scratchFolder, startService } from "../support/service.js";
import { sample } from "./support.js";

const folder = await scratchFolder();
after(() => rm(folder, { recursive: true }));
const prefix = join(folder, "prefix");
// The build is done, and other tests are using it.
const make = (...args) => run("make", ["--assume-old=all", `BUILD=${dirname(command)}`, ...args]);
await make("install", `PREFIX=${prefix}`);

test("an installed copy runs the main job", async (t) => {
  const program = join(prefix, "bin", "crowdtune");
  const service = await startService({ program });
  t.after(() => service.stop());
  const out = join(folder, "out.png");
  await run(program, ["photo", sample, "-o", out, "--crowd", "rehearsal", "--answers", "3"], {
    env: service.env,
    cwd: "/",
  });
  assert.equal((await readFile(out)).toString("latin1", 1, 4), "PNG");
  for (const { pid } of await service.processes())
    assert.ok(!(await readFile(`/proc/${pid}/maps`, "utf8").catch(() => "")).includes(dirname(command)));
});

test("the C example builds against the installed library, and finds the best design", async () => {
  const example = join(prefix, "share/doc/crowdtune/examples/c/ask-and-tell.c");
  const { stdout } = await run(
    "sh",
    ["-c", `cc -Wall -Wextra -Werror ${example} $(pkg-config --cflags --libs crowdtune-bo) && ./a.out`],
    {
      cwd: folder,
      env: { ...process.env, PKG_CONFIG_PATH: join(prefix, "lib/pkgconfig") },
    },
  );
  const [x, y] = stdout.match(/[\d.]+/g).map(Number);
  assert.ok(Math.hypot(x - 0.8, y - 0.3) < 0.05, stdout);
});

test("the package holds the command and names what it needs", async () => {
  await make("deb");
  const deb = join(
    dirname(command),
    (await readdir(dirname(command))).find((name) => name.endsWith(".deb")),
  );
  assert.match((await run("dpkg-deb", ["--field", deb, "Depends"])).stdout, /kore.*postgresql.*libvips/);
  assert.match((await run("dpkg-deb", ["--contents", deb])).stdout, /usr\/bin\/crowdtune -> /);
});

test("uninstalling leaves no file", async () => {
  await make("uninstall", `PREFIX=${prefix}`);
  assert.equal((await run("find", [prefix, "!", "-type", "d"])).stdout, "");
});
