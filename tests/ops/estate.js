// A little of everything that a service stores, for the fixtures and for the tests of backups and archives.
import { execFileSync } from "node:child_process";
import { Participant } from "../../fakes/participant.js";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { draft, favouring, join, running } from "../support/crowd.js";
import { until } from "../support/service.js";
import { allow, browserAfter, designer, linkHolder, PASSWORD, share, tokenOf } from "../support/team.js";

/** Answers as several workers in turn, who agree. */
export async function answerAs(service, study, workers, each) {
  const taste = favouring(study.parameters.map((_, i) => (i % 2 ? 0.3 : 0.7)));
  for (const worker of workers) await (await join(service, study, worker)).work(taste, each);
}

export async function photoStudy(service) {
  const clouds = (size) =>
    execFileSync("vips", ["perlin", ".png", ...size, "--uchar", "--cell-size=16", "--seed=1"]);
  const upload = async (size) => (await service.call("POST", "/assets", clouds(size))).id;
  const study = await running(service, {
    name: "Café at dusk",
    subject: { kind: "photo", asset: await upload(["96", "64"]) },
    parameters: undefined,
    goal: { text: "Warm, but natural", reference: await upload(["48", "32"]) },
    crowd: { platform: "link", tasks_per_worker: 4 },
    budget: { answers: 20 },
  });
  await answerAs(service, study, ["ana", "ben"], 4);
  const { best } = await service.fitted(study.id, 8);
  await service.call("POST", `/studies/${study.id}/favourites`, { name: "So far", design: best });
  return study;
}

async function importedMap(service) {
  const source = await running(service, {
    mode: "map",
    crowd: { platform: "rehearsal" },
    budget: { answers: 40 },
  });
  await service.fitted(source.id, 40);
  const map = await draft(service, { name: "Imported", mode: "map" });
  await service.call(
    "POST",
    `/studies/${map.id}/answers`,
    await service.call("GET", `/studies/${source.id}/answers.csv`),
  );
  await service.call("POST", `/studies/${map.id}/workers/2/exclude`);
}

async function paidStudy(service, fakes) {
  await storeKey(service, "prolific");
  const study = await new PaidStudy(service, fakes, "prolific").create({ study: { name: "Paid" } });
  await study.buy();
  const [first] = [await study.complete(), await study.complete()];
  await study.settled();
  await study.buy({ bonus: 50, workers: [first.id] });
  await study.settled();
}

async function sonaStudy(service, { sona, url }) {
  const crowd = { platform: "sona", tasks_per_worker: 2, secret: sona.completionUrl(url) };
  const study = await running(service, { name: "For credit", crowd });
  const visit = sona.arrive(`${service.url}/join/${study.join_token}${study.crowd.entry_query}`);
  await new Participant(visit.url).work();
  await until(
    async () => (await service.call("GET", `/studies/${study.id}/workers`)).workers[0].payment === "paid",
  );
}

/** A finished search with every kind of parameter, a limit, an audience, the owner's own answers and a vote. */
export async function mixedStudy(service) {
  const study = await running(service, {
    name: "Poster",
    parameters: [
      { name: "size", min: 8, max: 40 },
      { name: "columns", type: "integer", min: 1, max: 4 },
      { name: "bold", type: "switch" },
      { name: "font", choices: ["Serif", 'Sans "new"', "12"] },
    ],
    constraints: [{ terms: { size: 1, columns: 4 }, max: 50 }],
    audience: { questions: [{ name: "age", choices: ["young", "old"] }], by: "age", aim: "all" },
    budget: { answers: 12 },
  });
  const path = `/studies/${study.id}`;
  for (const [worker, age] of [
    ["dee", "young"],
    ["eli", "old"],
  ]) {
    await service.call("POST", "/worker/join", {
      token: study.join_token,
      worker,
      name: `${worker} Ünal`,
      audience: { age },
    });
    await answerAs(service, study, [worker], 6);
  }
  await service.fitted(study.id, 12);
  await service.call("PATCH", path, { budget: { stop_early: true } });
  const task = await service.call("GET", `${path}/mine/task`);
  await service.call("POST", `${path}/mine`, { ...task, value: 1 });
  await until(async () => (await service.call("GET", `${path}/mine`)).fitted === 1);
  const vote = await service.call("POST", `${path}/vote`, { answers: 3 });
  await answerAs(service, await service.call("POST", `/studies/${vote.id}/start`), ["v1", "v2", "v3"], 1);
  return study;
}

async function team(service, study) {
  const colleague = await designer(service, "colleague");
  await share(service, study, colleague, "view");
  await allow(service, colleague, 5000);
  const { token } = await linkHolder(service, service, study);
  const key = colleague.headers.authorization.split(" ")[1];
  return { name: colleague.name, password: PASSWORD, key, link: token, study: study.id };
}

/** Fills a service that faces these fakes. Returns the secrets that people hold, which must go on working. */
export async function furnish(service, fakes) {
  const photo = await photoStudy(service);
  await importedMap(service);
  await paidStudy(service, fakes);
  await sonaStudy(service, fakes);
  const halfway = await join(service, photo, "cai");
  await halfway.work(undefined, 1);
  const colleague = await team(service, await mixedStudy(service));
  const browser = await browserAfter(service, "/session", { token: tokenOf(await service.signInLink()) });
  const session = browser.headers.cookie.split("=")[1];
  return { key: service.key, session, sitting: halfway.sitting, photo: photo.id, colleague };
}
