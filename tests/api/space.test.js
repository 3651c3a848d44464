import assert from "node:assert/strict";
import { test } from "node:test";
import { draft, refused, running, seeded, takeTurns, useService, workerIds } from "./support.js";

const service = await useService();
const mixed = [
  { name: "size", min: 8, max: 40 },
  { name: "columns", type: "integer", min: 1, max: 4 },
  { name: "bold", type: "switch" },
  { name: "font", choices: ["Inter", '=Lora, "old"', "12"] },
];
const create = (spec) => service.request("POST", "/studies", { subject: { kind: "custom" }, ...spec });
const level = (unit, levels) => Math.min(levels - 1, Math.floor(unit * levels));

/** The designs of a task, at 33 places along a slider. */
function designsOf({ points, left, right }) {
  if (!points) return [left, right];
  return Array.from({ length: 33 }, (_, k) => {
    const at = (k / 32) * (points.length - 1);
    const i = Math.min(Math.floor(at), points.length - 2);
    return points[i].map((from, j) => from + (at - i) * (points[i + 1][j] - from));
  });
}

/** A worker without noise. */
const liking = (score) => (task) => {
  const scores = designsOf(task).map(score);
  return task.points ? scores.indexOf(Math.max(...scores)) / 32 : scores[0] > scores[1] ? 1 : 5;
};

async function answerInTurn(study, choose) {
  await takeTurns(service, study, workerIds(9), choose);
  return service.idle(study.id);
}

test("a mixed study finds its best design, in the parameters' own kinds, and its CSV reads back", async () => {
  const study = await running(service, { parameters: mixed, budget: { answers: 60 } });
  assert.deepEqual(
    study.parameters.map(({ type, min, max, start }) => [type, min, max, start]),
    [
      ["real", 8, 40, 24],
      ["integer", 1, 4, 3],
      ["switch", 0, 1, false],
      ["category", 0, 2, "Inter"],
    ],
  );
  const choose = liking(
    ([size, columns, bold, font]) =>
      -4 * (size - 0.7) ** 2 - 0.3 * (level(columns, 4) - 1) ** 2 + level(bold, 2) + (level(font, 3) === 1),
  );
  const { best } = await answerInTurn(study, (task) => {
    if (task.points) assert.equal(new Set(designsOf(task).map((design) => level(design[3], 3))).size, 1);
    return choose(task);
  });
  assert.deepEqual({ ...best, size: 0 }, { size: 0, columns: 2, bold: true, font: '=Lora, "old"' });

  const csv = await service.call("GET", `/studies/${study.id}/answers.csv`);
  assert.match(csv.toString(), /,"'=Lora, ""old""",/);
  const twin = await draft(service, { parameters: mixed });
  await service.call("POST", `/studies/${twin.id}/answers`, csv);
  assert.equal((await service.call("GET", `/studies/${twin.id}/answers.csv`)).toString(), csv.toString());
  assert.equal((await service.fitted(twin.id, 60)).best.font, best.font);

  const predicted = await service.call("POST", `/studies/${study.id}/predict`, {
    designs: [
      [9, 1, true, "12"],
      [30, 4, false, "Inter"],
    ],
  });
  const predictRows = (...numbers) =>
    service.request(
      "POST",
      `/studies/${study.id}/predict.f64`,
      new Uint8Array(Float64Array.from(numbers).buffer),
    );
  const { body } = await predictRows(9, 1, 1, 2, 30, 4, 0, 0);
  [...predicted.mean, ...predicted.sd].forEach((value, i) =>
    assert.ok(Math.abs(body.readDoubleLE(8 * i) - value) < 1e-9),
  );
  refused(await predictRows(NaN, 1, 1, 2), 422, /row 1: "size" can't be/);
  refused(await predictRows(9, 1, 1), 422, /rows of 4 64-bit floats/);

  const { designs } = await service.call("POST", `/studies/${study.id}/suggestions`, {
    locks: { font: "12" },
  });
  assert.ok(designs.every((design) => design.font === "12" && Number.isInteger(design.columns)));
  const { parameters } = await service.call("GET", `/studies/${study.id}/explanation`);
  assert.ok(parameters.find(({ name }) => name === "font").accepted.includes(best.font));
});

test("a discrete value is refused by name, and a file may spell it as spreadsheets do", async () => {
  const { id } = await draft(service, { parameters: mixed });
  for (const [design, detail] of [
    [[9, 1.5, true, "12"], /"columns" must be a whole number from 1 to 4, not 1.5/],
    [[9, 1, "yes", "12"], /"bold" must be true or false/],
    [[9, 1, true, 1], /"font" must be one of \["Inter"/],
  ])
    refused(await service.request("POST", `/studies/${id}/predict`, { designs: [design] }), 422, detail);

  const header = `worker,${["left", "right"].flatMap((side) => mixed.map((p) => `${side}_${p.name}`))},answer\n`;
  const send = (row) => service.request("POST", `/studies/${id}/answers`, header + row);
  refused(await send("w,9,1.5,0,12,9,1,0,12,3"), 422, /line 2, column 3 .*not a whole number/);
  refused(await send("w,9,1,0,Arial,9,1,0,12,3"), 422, /line 2, column 5 .*must be one of/);
  await send("w,9,1,TRUE,\uff49nter\u00a0,9,4,no,12,3");
  assert.match(
    String(await service.call("GET", `/studies/${id}/answers.csv`)),
    /,9,1,true,Inter,9,4,false,12,3,/,
  );
});

test("parameters and constraints that can't be meant are refused with the cause", async () => {
  const sum = (terms, bounds) => ({ parameters: mixed, constraints: [{ terms, ...bounds }] });
  for (const [spec, detail] of [
    [{ parameters: [{ name: "a", type: "category", choices: ["x"] }] }, /choices: at least two/],
    [{ parameters: [{ name: "a", choices: ["x", "x"] }] }, /"x" is there twice/],
    [{ parameters: [{ name: "a", choices: ["x", "y"], start: "z" }] }, /start: "a" must be one of/],
    [{ parameters: [{ name: "a", type: "integer", min: 0.5, max: 3 }] }, /min: must be a whole number/],
    [{ parameters: [{ name: "a", type: "integer", min: 1, max: 3, scale: "log" }] }, /scale/],
    [sum({ font: 1 }, { max: 1 }), /terms.font: is a category/],
    [sum({ width: 1 }, { max: 1 }), /terms.width: is not one of/],
    [sum({ size: 0 }, { max: 1 }), /at least one free parameter/],
    [sum({ size: 1 }), /needs a min, a max or both/],
    [sum({ size: 1 }, { min: 20, max: 20 }), /min: must be below max/],
    [sum({ size: 1, columns: 1 }, { max: 5 }), /leave no designs/],
    [
      { ...sum({ size: 1 }, { max: 20 }), parameters: [{ ...mixed[0], start: 30 }] },
      /start breaks a constraint/,
    ],
  ])
    refused(await create(spec), 422, detail);
});

for (const [mode, method] of [
  ["optimize", "adaptive"],
  ["optimize", "classic"],
  ["map", "adaptive"],
])
  test(`no task, result or suggestion breaks a constraint: ${mode}, ${method}`, async () => {
    const study = await running(service, {
      mode,
      method,
      parameters: [{ name: "a", min: -1, max: 3 }, { name: "b", min: 0, max: 10 }, ...mixed.slice(1, 3)],
      fixed: { margin: 2 },
      constraints: [
        { terms: { a: 2, b: 1, margin: 1 }, max: 7 },
        { terms: { columns: 1, bold: 2 }, min: 2, max: 4 },
      ],
      budget: { answers: 25 },
    });
    const holds = ({ a, b, columns, bold }) =>
      assert.ok(
        2 * a + b <= 5 + 1e-6 && columns + 2 * bold >= 2 && columns + 2 * bold <= 4,
        `${[a, b, columns, bold]}`,
      );
    holds(Object.fromEntries(study.parameters.map(({ name, start }) => [name, start])));
    const random = seeded(3);
    const greedy = liking((design) => design.reduce((sum, x) => sum + x) + random() / 10);
    const { best } = await answerInTurn(study, (task) => {
      for (const [a, b, columns, bold] of designsOf(task))
        holds({ a: 4 * a - 1, b: 10 * b, columns: 1 + level(columns, 4), bold: level(bold, 2) });
      return greedy(task);
    });
    const { designs } = await service.call("POST", `/studies/${study.id}/suggestions`);
    const { alternatives } = await service.call("GET", `/studies/${study.id}/alternatives`);
    [best, ...designs, ...alternatives.map(({ design }) => design)].forEach(holds);
    assert.deepEqual(
      (await service.call("POST", `/studies/${study.id}/copy`)).constraints,
      study.constraints,
    );
  });
