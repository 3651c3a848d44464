import assert from "node:assert/strict";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { startFakes } from "../../fakes/server.js";
import { launch } from "../cli/support.js";
import { command, newService, run, startService } from "../support/service.js";
import { furnish } from "./estate.js";
import { SteadyCrowd } from "./steady-crowd.js";
import { assertWhole, survey } from "./survey.js";

const fakes = await startFakes();
const env = { CROWDTUNE_FAKE_PLATFORMS: fakes.url };
const source = await startService({ env });
const copy = await newService({ env });
after(() => Promise.all([source.stop(), copy.stop(), fakes.stop()]));

const secrets = await furnish(source, fakes);
const recorded = { secrets, replies: await survey(source) };
const file = join(source.folder, "all.backup");
const crowdtune = (service, ...args) => launch(service, args).ended;

async function succeeds(service, ...args) {
  const { status, stderr } = await crowdtune(service, ...args);
  assert.equal(status, 0, stderr);
  return stderr;
}

async function fails(service, args, status, message) {
  const ended = await crowdtune(service, ...args);
  assert.match(ended.stderr, message);
  assert.equal(ended.status, status);
}

test("a backup made under load is one moment's data, and restores everything with its keys and settings", async (t) => {
  await writeFile(join(source.data, "settings.ini"), "trusted_proxy = 10.0.0.0/24\n");
  const crowd = await new SteadyCrowd(source).begin(100_000);
  t.after(() => crowd.stop());
  crowd.allow(5000);
  await crowd.advance(30);
  await succeeds(source, "backup", file);
  crowd.stop();
  assert.equal((await stat(file)).mode & 0o777, 0o600);

  await succeeds(copy, "restore", file);
  await copy.start();
  await assertWhole(copy, recorded);
  assert.match(await readFile(join(copy.data, "settings.ini"), "utf8"), /10.0.0.0/);
  const ids = crowd.studies.map(({ id }) => id);
  const totals = await copy.sql(`SELECT sum(spent) FROM study WHERE id IN (${ids})
    UNION ALL SELECT sum(answers) FROM worker WHERE study_id IN (${ids})
    UNION ALL SELECT count(*) FROM answer WHERE study_id IN (${ids})`);
  const [spent, ...others] = totals.split("\n").map(Number);
  assert.ok(spent >= 30);
  assert.deepEqual(others, [spent, spent]);
});

test("a restore that is not confirmed, or can't succeed, says why and changes nothing", async () => {
  await fails(copy, ["restore", file, "--yes"], 1, /is running.*Stop it first/);
  await copy.halt();
  const before = await readdir(copy.data);
  await fails(copy, ["restore", file], 5, /holds data already.*--yes/);

  const bytes = await readFile(file);
  const edited = (from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
  const damaged = [
    [Buffer.alloc(0), /not a file that `crowdtune backup` wrote/],
    [edited(/"version":1/, '"version":2'), /later format: run a newer/],
    [edited(/"migrations":\d+/, '"migrations":999'), /version 999.*run a newer/],
    [bytes.subarray(0, -20), /nothing was restored.*cut short/],
  ];
  for (const [content, message] of damaged) {
    await writeFile(join(copy.folder, "damaged"), content);
    await fails(copy, ["restore", "damaged", "--yes"], 1, message);
  }
  assert.deepEqual(await readdir(copy.data), before);
});

test("a confirmed restore keeps the old data aside, where it can still be backed up and go to a shared database", async (t) => {
  const aside = (await succeeds(copy, "restore", file, "--yes")).match(/is now in (\S+)\./)[1];
  const shared = await newService({
    env: { ...env, CROWDTUNE_DATABASE_URL: await source.addDatabase("shared") },
  });
  t.after(() => shared.stop());
  const pipeline = 'CROWDTUNE_DATABASE_URL= CROWDTUNE_DATA=$1 "$0" backup - | "$0" restore -';
  await run("bash", ["-o", "pipefail", "-c", pipeline, command, aside], { env: shared.env });
  await Promise.all([shared.start(), copy.start()]);
  const answers = async (service) => (await service.call("GET", `/studies/${secrets.photo}`)).answers;
  assert.deepEqual([await answers(shared), await answers(copy)], [12, 9]);
});

test("a backup that fails leaves the earlier one as it was", async (t) => {
  const before = await readFile(file);
  const empty = await newService();
  t.after(() => empty.stop());
  await fails(empty, ["backup", file], 1, /there is no database/);
  await assert.rejects(
    run("prlimit", ["--fsize=50000", command, "backup", file], { env: source.env }),
    /pg_dump failed/,
  );
  assert.deepEqual(await readFile(file), before);
  assert.deepEqual((await readdir(source.folder)).sort(), ["all.backup", "data"]);
});

test("a bonus that was waiting when the backup was made is not sent by the restored copy", async (t) => {
  const later = await newService({ env });
  t.after(() => later.stop());
  const study = await source.sql(
    "UPDATE ledger_entry SET state = 'planned' WHERE quote_id IS NOT NULL RETURNING study_id",
  );
  await succeeds(source, "backup", file);
  await succeeds(later, "restore", file);
  await later.start();
  assert.equal(await later.sql(`SELECT next_bonus(${study})`), "");
  assert.match(
    JSON.stringify(await later.call("GET", `/studies/${study}/ledger`)),
    /when the backup was made/,
  );
});
