import assert from "node:assert/strict";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { after, test } from "node:test";
import { startFakes } from "../../fakes/server.js";
import { favouring, join, unitParameters } from "../support/crowd.js";
import { command, run, startService } from "../support/service.js";
import { launch, sample, writeJson } from "./support.js";

const fakes = await startFakes();
const service = await startService({ env: { CROWDTUNE_FAKE_PLATFORMS: fakes.url } });
after(() => service.stop().finally(() => fakes.stop()));
const crowdtune = (...args) => launch(service, args).ended;
const custom = { subject: { kind: "custom" }, parameters: unitParameters(2) };
const quoted = (args) => [command, ...args].map((word) => `'${word}'`).join(" ");

/** Runs the command on a terminal, where `typed` is typed. */
const onTerminal = (args, typed) =>
  run("sh", ["-c", `echo ${typed} | script -qec "${quoted(args)}" /dev/null`], {
    env: service.env,
    cwd: service.folder,
  });

async function fails(status, pattern, ...args) {
  const outcome = await crowdtune(...args);
  assert.equal(outcome.status, status, outcome.stderr);
  assert.match(outcome.stderr, pattern);
  assert.equal(outcome.stdout, "");
}

test("photo does the whole job: it prints a link, waits for the answers, and saves the result", async () => {
  const job = launch(service, [
    "photo",
    sample,
    "-o",
    "out.JPG",
    "--crowd",
    "link",
    "--answers",
    8,
    "--goal",
    "Bright",
  ]);
  const [, join_token] = await job.says(/Share this link: http:\S+\/join\/(\w+)/);
  await (await join(service, { join_token }, "w")).work(favouring([0.9, 0.5, 0.5, 0.5, 0.5, 0.5]));
  const { status, stderr } = await job.ended;
  assert.equal(status, 0);
  assert.match(stderr, /Only this machine[^]*8 of 8 answers, finished\nSaved out.JPG/);
  const { id, name, goal } = await job.study();
  assert.deepEqual([name, goal], ["coffee.png", { text: "Bright" }]);
  const saved = await readFile(joinPath(service.folder, "out.JPG"));
  assert.deepEqual(saved, await service.call("GET", `/studies/${id}/result?format=jpeg`));
});

test("on a terminal there is a progress bar, and a rehearsal is called simulated", async () => {
  const { stdout } = await onTerminal(
    ["photo", sample, "-o", "look.cube", "--crowd", "rehearsal", "--answers", 6],
    "",
  );
  assert.match(stdout, /\r\[#{24}\] 6 of 6 simulated answers, finished/);
  assert.match(stdout, /Saved look.cube, the best design after 6 simulated answers/);
});

test("a study is created, steered, exported, imported and deleted", async () => {
  const file = await writeJson(service, "study.json", {
    ...custom,
    name: "Red \u001b[31m",
    budget: { answers: 3 },
  });
  const id = (await crowdtune("create", file, "--start")).stdout.trim();
  assert.equal((await crowdtune("pause", id)).stdout, "paused\n");
  const study = JSON.parse((await crowdtune("resume", id, "--json")).stdout);
  const watcher = launch(service, ["watch", id, "--json"]);
  await (await join(service, study, "w")).work();
  assert.equal(JSON.parse((await watcher.ended).stdout.trim().split("\n").at(-1)).fitted, 3);
  assert.match((await crowdtune("list")).stdout, new RegExp(`\n +${id} +finished +3 +3 +Red {2}\\[31m\n`));
  assert.match((await crowdtune("show", id)).stdout, /\n +[\d.e-]+ {2}p1\n$/);
  assert.equal(JSON.parse((await crowdtune("result", id)).stdout).answers, 3);

  await crowdtune("export", id, "-o", "answers.csv");
  assert.match((await crowdtune("export", id, "--ids")).stdout, /\nw,/);
  const copy = (await crowdtune("create", file)).stdout.trim();
  assert.equal((await crowdtune("import", copy, "answers.csv")).stdout, "Imported 3 answers.\n");
  assert.equal((await crowdtune("extend", id, "--answers", 2)).stdout, "running\n");
  await fails(5, /nothing was deleted/, "delete", copy);
  assert.equal((await crowdtune("delete", copy, "--yes")).status, 0);
  assert.ok(!JSON.parse((await crowdtune("list", "--json")).stdout).some((listed) => listed.id === copy));
});

test("nothing is spent unless it is confirmed, by an answer or by --max-cost", async () => {
  await service.call("PUT", "/platforms/prolific", { key: "fake-key" });
  const file = await writeJson(service, "paid.json", { ...custom, crowd: { platform: "prolific" } });
  const [first, second] = [
    (await crowdtune("create", file)).stdout.trim(),
    (await crowdtune("create", file)).stdout.trim(),
  ];
  const capOf = async (id) => (await service.call("GET", `/studies/${id}/ledger`)).cap;
  await fails(5, /11 workers on prolific[^]*nothing was spent/, "start", first);
  await fails(5, /nothing was spent/, "start", first, "--max-cost", "1.00");
  await assert.rejects(onTerminal(["start", first], "n"), { code: 5 });
  assert.equal(await capOf(first), 0);

  const [, amount] = (await onTerminal(["start", first], "y")).stdout.match(/Spend up to ([\d.]+) GBP\?/);
  assert.equal((await crowdtune("start", second, "--max-cost", amount)).status, 0);
  assert.deepEqual([await capOf(first), await capOf(second)], Array(2).fill(Math.round(100 * amount)));
});

test("each failure names its cause and has its exit status, and leaves no file", async () => {
  await writeFile(joinPath(service.folder, "notes.png"), "{ not");
  const before = await readdir(service.folder);
  await fails(2, /Commands:/);
  await fails(2, /no command "frob"/, "frob");
  await fails(2, /expected STUDY FILE/, "import", 1);
  await fails(2, /not a study's id/, "show", "../service");
  await fails(2, /not an amount/, "start", 1, "--max-cost", "1,50");
  await fails(2, /must end with .jpg/, "photo", sample, "-o", "out.bmp");
  await fails(2, /the photo itself/, "photo", "notes.png", "-o", "./notes.png");
  await fails(1, /missing.jpg/, "photo", "missing.jpg", "-o", "out.png");
  await fails(3, /notes.png: .*damaged/, "photo", "notes.png", "-o", "out.png");
  await fails(3, /notes.png, line 1, column \d/, "create", "notes.png");
  await fails(3, /no study 999/, "export", 999, "-o", "none.csv");
  assert.equal((await launch(service, ["list"], { env: { CROWDTUNE_KEY: "wrong" } }).ended).status, 4);
  assert.deepEqual(await readdir(service.folder), before);
});

test("the man page and the completion know every command and option", async () => {
  const manual = (await readFile(new URL("../../docs/crowdtune.1", import.meta.url), "utf8")).replaceAll(
    "\\-",
    "-",
  );
  const complete = async (...words) => {
    const script = `. cli/completion.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _crowdtune; echo "\${COMPREPLY[@]}"`;
    return (await run("bash", ["-c", script, "-", command, ...words], { env: service.env })).stdout
      .trim()
      .split(" ");
  };
  const commands = await complete("");
  assert.equal(commands.length, 23);
  for (const name of commands) {
    assert.match(manual, new RegExp(`^\\.B.*\\b${name}\\b`, "m"));
    for (const option of await complete(name, "--"))
      assert.ok(option === "--usage" || manual.includes(option), option);
  }
  assert.deepEqual(await complete("photo", "--cr"), ["--crowd"]);
  assert.ok((await complete("show", "")).includes("1"));
});
