import assert from "node:assert/strict";
import { test } from "node:test";
import { draft, expireLeases, join, refused, running, seeded, useService } from "./support.js";

const service = await useService();
const parameters = [
  { name: "warmth", min: -1, max: 1 },
  { name: "Dot size", min: 1, max: 5000, scale: "log" },
];
const header = "worker,left_warmth,left_Dot size,right_warmth,right_Dot size,answer";
const rows = ["ann,-0.5,10,0.25,2000,1", "zoë,0.125,1.5,1,5000,4", "ann,-0.5,10,0.25,2000,1"];
const clean = [header, ...rows, ""].join("\n");

const send = (study, csv) => service.request("POST", `/studies/${study.id}/answers`, csv);
const exported = async (study, query = "?workers=ids") =>
  String(await service.call("GET", `/studies/${study.id}/answers.csv${query}`));
const rounded = (csv) => csv.replace(/-?\d+\.\d+(e-\d+)?/g, (number) => String(+(+number).toPrecision(10)));

async function readBack(csv, spec = { parameters }) {
  const study = await draft(service, spec);
  await service.call("POST", `/studies/${study.id}/answers`, csv);
  return rounded(await exported(study));
}

test("an import is fitted and uses no budget; identical rows count, and the same file counts once", async () => {
  const study = await draft(service, { parameters, budget: { answers: 1 } });
  assert.deepEqual((await send(study, clean)).body, { imported: 3, repeated: false });
  assert.deepEqual((await send(study, clean)).body, { imported: 0, repeated: true });
  const { answers, spent, workers, state } = await service.fitted(study.id, 3);
  assert.deepEqual([answers, spent, workers, state], [3, 0, 2, "draft"]);
  assert.equal(
    rounded(await exported(study)),
    'worker,left_warmth,"left_Dot size",right_warmth,"right_Dot size",answer,points,start,elapsed_ms,counted\r\n' +
      rows.map((row) => `${row},,,,1\r\n`).join(""),
  );
});

test("a file as people save it gives the clean file's answers", async () => {
  const expected = await readBack(clean);
  const eachLine = (change) =>
    clean
      .trim()
      .split("\n")
      .map((line) => change(line.split(",")).join(","))
      .join("\n");
  for (const [name, csv] of Object.entries({
    "semicolons and decimal commas": clean.replaceAll(",", ";").replaceAll(".", ","),
    tabs: clean.replaceAll(",", "\t"),
    "byte-order mark and CRLF": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    "old Mac line ends": clean.replaceAll("\n", "\r"),
    "title rows": `sep=,\nAnswers; second worker, spring\n\n${clean}`,
    "empty rows": clean.replaceAll("\n", "\n,,,,,\n\n"),
    "letter case": clean.replace(header, header.toUpperCase().replaceAll("_", " ")),
    "column order": eachLine((cells) => cells.reverse()),
    "quotes and spaces": eachLine((cells) => cells.map((cell) => ` "${cell.replace(".", ",")}" `)),
    "other columns": eachLine((cells) => ["notes", ...cells, ""]),
    "joined files": [header, rows[0], header, rows[1], rows[2]].join("\n"),
    "other spellings of numbers": clean.replaceAll("-0.5", "\u22125E-1").replace(",4\n", ",4.0\n"),
  }))
    assert.equal(await readBack(csv), expected, name);
});

test("a bad row is refused with its line and column, and nothing is imported", async () => {
  const study = await draft(service, { parameters });
  const withRow = (row) => `${clean}\n${row}\n`.replaceAll("\n", "\r\n");
  for (const [csv, detail] of [
    [withRow("bo,0,1,0,1,6"), /^line 6, column 6 \(answer\): 6 is outside the range 1 to 5/],
    [withRow("bo,0,1,0,1,2.5"), /^line 6, column 6 \(answer\): a pair is rated/],
    [withRow("bo,NaN,1,0,1,2"), /^line 6, column 2 \(left_warmth\): "NaN" is not a number/],
    [withRow("bo,0,0,0,1,2"), /^line 6, column 3 \(left_Dot size\): 0 is outside/],
    [withRow('bo,0,"1,234",0,1,2'), /^line 6, column 3 .* may mean 1.234 or 1234/],
    [withRow("bo,0,1,0"), /^line 6, column 5 .* empty/],
    [withRow(",0,1,0,1,2"), /^line 6, column 1 \(worker\)/],
    [withRow("bo,0,5,1,0,1,2"), /^line 6, column 7: the row has 7 cells/],
    [`${header}\n"two\nlines",0,1,0,1,2\nbo,x,1,0,1,2`, /^line 4, column 2/],
    [clean + `${rows[0]}\n`.repeat(30000) + "bo,9,1,0,1,2", /^line 30005, column 2/],
    [Buffer.from(clean, "latin1"), /^line 3, column 1 .* CSV UTF-8/],
    [Buffer.from(`\ufeff${clean}`, "utf16le"), /CSV UTF-8/],
    [clean.replace(",answer", ""), /^line 1: the header lacks the column "answer"/],
    [clean.replace("left_warmth", "left_heat"), /^line 1: "left_heat" names no parameter/],
    [clean.replace("answer", "answer,Answer"), /^line 1: .* "answer" twice/],
    [
      'worker,answer,points,start\nbo,0.5,"[[0,1],[2,1]]",0.5',
      /^line 2, column 3 \(points\): in design 2, "warmth"/,
    ],
    [rows.join("\n"), /no header row/],
    ["", /no header row/],
    [header, /no answers/],
  ])
    refused(await send(study, csv), 422, detail);
  assert.equal((await service.call("GET", `/studies/${study.id}`)).answers, 0);
});

test("sliders round-trip with their start, late answers stay uncounted, and ids are pseudonyms by default", async () => {
  const study = await running(service, { parameters, budget: { answers: 4 } });
  const late = await join(service, study, "5f3a-platform-id");
  const task = await late.task();
  await expireLeases(service, study);
  await (await join(service, study, "=1+1")).work();
  await late.answer(task, 0.5, { elapsed_ms: 4321 });

  const anonymous = await exported(study, "");
  assert.doesNotMatch(anonymous, /platform-id|1\+1|127\.0\.0\.1/);
  assert.match(
    rounded(anonymous),
    new RegExp(`\nworker-2,.*\\]\\]",${rounded(String(task.start))},4321,0\r\n$`),
  );
  const named = await exported(study);
  assert.match(named, /\n'=1\+1,/);
  const copy = await draft(service, { parameters });
  await send(copy, named);
  assert.equal(rounded(await exported(copy)), rounded(named));
  assert.equal((await service.fitted(copy.id, 4)).answers, 4);
  assert.equal((await service.call("GET", `/studies/${copy.id}/workers`)).workers[0].worker, "=1+1");
});

test("any names and values survive an export and an import, and no cell is a formula", async () => {
  const random = seeded(7);
  const pieces = ["=", "+", "-", "@", "'", '"', ",", ";", "\t", "\n", "é", "a", "1", " "];
  const text = () =>
    Array.from({ length: 4 }, () => pieces[Math.floor(random() * pieces.length)])
      .join("")
      .trim() + "z";
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const names = [...new Set(Array.from({ length: 150 }, text))].filter((name) => !name.startsWith("'"));
  const design = () => `${2 * random() - 1},${1 + 4999 * random()}`;
  const csv = [header, ...names.map((name) => `${quoted(name)},${design()},${design()},3`)].join("\n");
  const study = await draft(service, { parameters });
  await send(study, csv);
  const { workers } = await service.call("GET", `/studies/${study.id}/workers`);
  assert.deepEqual(
    workers.map(({ worker }) => worker),
    names,
  );
  const once = await exported(study);
  assert.doesNotMatch(once, /\r\n"?[=+\-@]/);
  assert.equal(await readBack(once), rounded(once));
});
