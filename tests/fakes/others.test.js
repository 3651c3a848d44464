import assert from "node:assert/strict";
import { test } from "node:test";
import { useFakes } from "./support.js";

const PROJECT = {
  name: "Pick a look",
  projectUrl: "http://127.0.0.1/join/t",
  payment: 1.1,
  estimatedTimeInMinutes: 5,
  participants: 2,
};

test("Connect counts in dollars, edits whole projects, and closes only from a pause", async (t) => {
  const { connect, fakes } = await useFakes(t);
  const { project } = (await connect("POST", "/project", PROJECT)).body;
  assert.deepEqual([project.totalCost, project.status], [2.76, undefined]);
  const path = `/project/${project.projectId}`;
  const move = async (status) => (await connect("POST", `${path}/update-status`, { status })).status;
  assert.deepEqual([await move("Live"), await move("Closed")], [200, 400]);
  assert.match((await connect("POST", path, { participants: 3 })).body.error.detail, /^name: /);
  assert.equal((await connect("POST", path, { ...PROJECT, participants: 3 })).status, 200);

  const submission = fakes.connect.takePlace(fakes.connect.study(project.projectId));
  const assignments = `/assignments/${project.projectId}`;
  assert.equal((await connect("GET", assignments)).body.assignments, null);
  fakes.connect.submit(submission, "DONE");
  await connect("POST", `${assignments}/approve`, { participants: [{ id: submission.participant }] });
  await connect("POST", `${assignments}/bonus`, { bonusPayment: [{ id: submission.id, amount: 0.29 }] });
  const [{ status, bonus }] = (await connect("GET", assignments)).body.assignments;
  assert.deepEqual([status, bonus, fakes.connect.paid(submission)], ["Approved", 0.29, [110, 29]]);

  assert.deepEqual([await move("Paused"), await move("Closed")], [200, 200]);
  assert.equal((await connect("POST", path, { ...PROJECT, participants: 4 })).status, 400);
  assert.equal((await connect("GET", "/project?Status=Closed")).body.projects.length, 1);
  assert.equal((await connect("GET", "/account")).body.accountBalance, 998.26);
});

test("Connect honours or ignores an idempotency token, and lists the newest first", async (t) => {
  const { connect, fakes } = await useFakes(t);
  const create = (name) => connect("POST", "/project", { ...PROJECT, name }, { "idempotency-token": "once" });
  for (const name of ["first", "repeat"]) await create(name);
  fakes.connect.honoursIdempotency = false;
  await create("second");
  const front = (await connect("GET", "/project?Size=1")).body;
  const back = (await connect("GET", `/project?NextToken=${encodeURIComponent(front.nextToken)}`)).body;
  const names = [...front.projects, ...back.projects].map(({ name }) => name);
  assert.deepEqual([names, back.nextToken], [["second", "first"], null]);
});

test("SONA grants credit once, and reports every failure with a 200", async (t) => {
  const { fakes } = await useFakes(t);
  const { worker } = fakes.sona.arrive("http://127.0.0.1/join/t?id=%SURVEY_CODE%");
  async function credit(token, code) {
    const query = `experiment_id=123&credit_token=${token}&survey_code=${code}`;
    const response = await fetch(`${fakes.url}${fakes.sona.base}/WebstudyCredit?${query}`);
    assert.equal(response.status, 200);
    return response.text();
  }
  assert.match(await credit("wrong", worker), /<a:Errors><b:string>Invalid experiment_id/);
  assert.match(await credit(fakes.sona.creditToken, "1"), /Invalid survey_code/);
  assert.match(await credit(fakes.sona.creditToken, worker), /<a:credit_status>G</);
  assert.match(await credit(fakes.sona.creditToken, worker), /already received credit/);
});

test("Microworkers accepts the right VCODE only", async (t) => {
  const microworkers = Object.assign((await useFakes(t)).fakes.microworkers, {
    campaign: "c1",
    secret: "secret",
  });
  const visit = microworkers.arrive("http://127.0.0.1/?c={{CAMP_ID}}&w={{MW_ID}}", "w1");
  assert.equal(visit.url, "http://127.0.0.1/?c=c1&w=w1");
  assert.ok(!microworkers.submit(visit, "mw-0"));
  assert.ok(
    microworkers.submit(visit, "mw-f7425a86d1c3ef653d07ea267f9746b336040b69e42848169385ece50d8010bc"),
  );
});
