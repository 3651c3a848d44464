// Changes that would leave a draft at odds with itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/service.js";
import { draft, refused, unitParameters, useService } from "./support.js";

const service = await useService();
const threeParameters = { parameters: unitParameters(3) };

test("your own tasks and taste follow a draft's new parameters", async () => {
  const path = `/studies/${(await draft(service)).id}`;
  await service.call("GET", `${path}/mine/task`);
  await service.call("PATCH", path, threeParameters);
  await service.call("GET", `${path}/mine/task`);
  assert.deepEqual(
    (await service.call("GET", `${path}/model?taste=mine`)).arrays,
    await service.call("POST", `${path}/copy`).then(async ({ id }) => {
      await service.call("GET", `/studies/${id}/mine/task`);
      return (await service.call("GET", `/studies/${id}/model?taste=mine`)).arrays;
    }),
  );
});

test("your own answers and favourites hold a draft to its parameters, and outlast any other change", async () => {
  const path = `/studies/${(await draft(service)).id}`;
  await service.call("POST", `${path}/mine`, {
    ...(await service.call("GET", `${path}/mine/task`)),
    value: 1,
  });
  refused(await service.request("PATCH", path, threeParameters), 409, /your own answers or favourites/);
  const relabelled = unitParameters(2).map((p) => ({ ...p, label: "New", start: 0.2 }));
  await service.call("PATCH", path, { parameters: relabelled });
  await until(async () => (await service.call("GET", `${path}/mine`)).fitted === 1);
  await service.call("DELETE", `${path}/mine`);

  const { id } = await service.call("POST", `${path}/favourites`, { name: "One", design: [0, 1] });
  refused(await service.request("PATCH", path, threeParameters), 409, /your own answers or favourites/);
  await service.call("DELETE", `${path}/favourites/${id}`);
  assert.equal((await service.call("PATCH", path, threeParameters)).parameters.length, 3);
});

const ONE_ANSWER = "worker,left_p0,left_p1,right_p0,right_p1,answer\nw,0,0,1,1,5";

async function pathWithResult() {
  const { id } = await draft(service);
  await service.call("POST", `/studies/${id}/answers`, ONE_ANSWER);
  await service.fitted(id, 1);
  return `/studies/${id}`;
}

test("a vote takes no file of answers, which its tally would not count", async () => {
  const { id } = await service.call("POST", `${await pathWithResult()}/vote`);
  refused(await service.request("POST", `/studies/${id}/answers`, ONE_ANSWER), 409, /takes no file/);
  assert.equal((await service.call("GET", `/studies/${id}`)).answers, 0);
});

test("a crowd's secret can't be sent as if it were encrypted already", async () => {
  const crowd = { platform: "microworkers", sealed: "AAAA" };
  const path = await pathWithResult();
  for (const [method, to, body] of [
    ["POST", "/studies", { subject: { kind: "custom" }, parameters: unitParameters(2), crowd }],
    ["PATCH", `/studies/${(await draft(service)).id}`, { crowd }],
    ["POST", `${path}/copy`, { crowd }],
    ["POST", `${path}/vote`, { crowd }],
  ])
    refused(await service.request(method, to, body), 422, /crowd.secret: is missing/);
});
