// Every route of web/routes.c, as every kind of caller.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { startFakes } from "../../fakes/server.js";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { until } from "../support/service.js";
import {
  allow,
  browserAfter,
  caller,
  designer,
  linkHolder,
  open,
  share,
  tokenOf,
  visitor,
  withKey,
} from "../support/team.js";
import { quadrants, vips } from "./images.js";
import { draft, favouring, join, openapi, running, useService } from "./support.js";

const table = await readFile(new URL("../../web/routes.c", import.meta.url), "utf8");
const routes = [...table.matchAll(/{(\w+),\s+"([^"]+)",\s+ACCESS_(\w+),\s+BODY_(\w+)/g)].map(
  ([, method, path, level, body]) => ({
    method,
    path,
    level,
    body,
    name: `${method} ${path.replace("/api/v1", "")}`,
  }),
);
const OPEN = ["PAGE", "ANYONE", "WORKER"];
const named = (test) =>
  routes
    .filter(test)
    .map(({ name }) => name)
    .sort();

const fakes = await startFakes();
const service = await useService({ env: { CROWDTUNE_FAKE_PLATFORMS: fakes.url } });
after(() => fakes.stop());
await storeKey(service, "prolific");
const [author, spender, manager, viewer, outsider, removed] = await Promise.all(
  ["author", "spender", "manager", "viewer", "outsider", "removed"].map((name) => designer(service, name)),
);
for (const member of [author, spender, viewer, outsider]) await allow(service, member, 100000);

// A study that is on its platform needs the right to spend, and can't be deleted by those who are let through.
const asset = await author.call(
  "POST",
  "/assets",
  await readFile(await vips("copy", await quadrants(), "png")),
);
const study = await new PaidStudy(author, fakes, "prolific").create({
  study: { goal: { reference: asset.id } },
});
await study.buy();
for (const member of [spender, manager, removed]) await share(author, study, member, "manage");
await share(author, study, viewer, "view");

const other = await running(outsider);
const revokedLink = await linkHolder(service, author, study);
const removedLink = await linkHolder(service, removed, study);
const revokedKey = await service.call("POST", "/keys", { name: "Old" });
const metricsKey = await service.call("POST", "/keys", { name: "Prometheus", scope: "metrics" });
const linked = await linkHolder(service, author, study);
await revokedLink.revoke();
await service.call("DELETE", `/keys/${revokedKey.id}`);
await service.call("DELETE", `/members/${removed.id}`);

const IN = "admitted";
const LEVELS = ["MEMBER", "ASSET", "VIEW", "MANAGE", "SPEND", "METRICS", "OWNER"];
const NOBODY = [401, 401, 401, 401, 401, 401, 401];
// prettier-ignore
const CALLERS = [
  ["no key",                       visitor(service), NOBODY],
  ["a wrong key",                  withKey(service, "wrong"), NOBODY],
  ["a revoked key",                withKey(service, revokedKey.key), NOBODY],
  ["a join token",                 withKey(service, study.token), NOBODY],
  ["a sitting",                    withKey(service, (await join(service, other, "w")).sitting), NOBODY],
  ["a sign-in link as a key",      withKey(service, tokenOf(await service.signInLink())), NOBODY],
  ["a read-only link as a key",    withKey(service, linked.token), NOBODY],
  ["an invitation as a key",       withKey(service, tokenOf((await service.call("POST", "/members", { name: "new" })).url)), NOBODY],
  ["a removed member's key",       removed, NOBODY],
  ["a removed member's browser",   removed.browser, NOBODY],
  ["a removed member's link",      removedLink, NOBODY],
  ["a revoked link",               revokedLink, NOBODY],
  //                                                                            MEMBER ASSET VIEW MANAGE SPEND METRICS OWNER
  ["a key for metrics",            withKey(service, metricsKey.key),           [403,   403,  403, 403,   403,  IN,     403]],
  ["a link to another study",      await linkHolder(service, outsider, other), [401,   404,  401, 401,   401,  401,    401]],
  ["a read-only link",             linked,                                     [401,   IN,   IN,  403,   403,  401,    401]],
  ["another designer",             outsider,                                   [IN,    404,  404, 404,   404,  403,    403]],
  ["a colleague who may view",     viewer,                                     [IN,    IN,   IN,  403,   403,  403,    403]],
  ["a colleague who may manage",   manager,                                    [IN,    IN,   IN,  IN,    403,  403,    403]],
  ["one who may also spend",       spender,                                    [IN,    IN,   IN,  IN,    IN,   403,    403]],
  ["the author's key",             author,                                     [IN,    IN,   IN,  IN,    IN,   403,    403]],
  ["the author's browser",         author.browser,                             [IN,    IN,   IN,  IN,    IN,   403,    403]],
  ["the owner's key",              withKey(service, service.key),              [IN,    IN,   IN,  IN,    IN,   IN,     IN]],
  ["the owner's browser",          await browserAfter(service, "/session", { token: tokenOf(await service.signInLink()) }),
                                                                               [IN,    IN,   IN,  IN,    IN,   IN,     IN]],
];

const pathTo = (path, { id }) =>
  path
    .replace("/studies/{id}", `/studies/${id}`)
    .replace("/assets/{id}", `/assets/${asset.id}`)
    .replace(/{\w+}|\*/g, "999999");

/** IN, or the status of a refusal for want of access. The body is malformed, so that being let in changes nothing. */
async function outcome(who, { method, path, body }) {
  const reply = await open(who, method, pathTo(path, study), body === "NONE" ? undefined : "?");
  if (reply.ok) return (await reply.body?.cancel(), IN);
  const { status, detail } = await reply.json();
  const isHidden = status === 404 && /^There is no (study|asset) /.test(detail);
  return isHidden || [401, 403, 429].includes(status) || status >= 500 ? status : IN;
}

for (const [kind, who, outcomes] of CALLERS) {
  test(`every route treats ${kind} as its level says`, async () => {
    await service.sql("DELETE FROM rate_bucket");
    const signsOut = ({ name }) => name === "DELETE /session";
    for (const route of [...routes.filter((route) => !signsOut(route)), ...routes.filter(signsOut)]) {
      const expected = OPEN.includes(route.level) ? IN : outcomes[LEVELS.indexOf(route.level)];
      assert.equal(await outcome(who, route), expected, route.name);
    }
  });
}

test("no route has a lower level than its path and method call for", () => {
  assert.equal(routes.length, table.match(/BODY_\w+,/g).length);
  const ofStudy = ({ path }) => path.startsWith("/api/v1/studies/{id}");
  assert.deepEqual(
    named((route) => ofStudy(route) !== ["VIEW", "MANAGE", "SPEND"].includes(route.level)),
    [],
  );
  assert.deepEqual(
    named(({ level, method }) => level === "VIEW" && method !== "GET"),
    ["picture", "predict", "predict.f64", "suggestions"].map((part) => `POST /studies/{id}/${part}`),
  );
  assert.deepEqual(
    named(({ path, level }) => /\/(quotes|resume)/.test(path) && level !== "SPEND"),
    [],
  );
  assert.deepEqual(
    named(
      ({ path, level }) =>
        /\/(platforms|members)\//.test(path) && !path.includes("/sharing/") && level !== "OWNER",
    ),
    [],
  );
  assert.deepEqual(
    named(
      ({ path, level }) =>
        OPEN.includes(level) && /^\/api\/v1\/(?!worker\/|session|invitation|openapi)/.test(path),
    ),
    [],
  );
});

test("the OpenAPI file lists exactly the route table, with the same access", async () => {
  const described = Object.entries(openapi.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(
      ([method, { security }]) => `${method.toUpperCase()} ${path} ${security?.length === 0}`,
    ),
  );
  const served = routes.filter(({ path }) => path.startsWith("/api/v1/"));
  assert.deepEqual(
    served.map(({ name, level }) => `${name} ${OPEN.includes(level)}`).sort(),
    described.sort(),
  );
  assert.deepEqual(await service.call("GET", "/openapi.json"), openapi);
});

test("no route shows a viewer the join token, a worker's id or name, a code, or money", async () => {
  const crowd = {
    platform: "generic",
    completion_code: "HIDDEN-CODE",
    completion_url: "https://hidden.test/",
  };
  const posted = await running(author, {
    mode: "map",
    crowd: { ...crowd, tasks_per_worker: 12 },
    budget: { answers: 24 },
  });
  for (const worker of ["hidden-1", "hidden-2"]) {
    const joining = { token: posted.join_token, arrival: { worker }, name: "Hidden Name" };
    const asWorker = caller(service);
    asWorker.call = (method, path, body) =>
      service.call(method, path, path === "/worker/join" ? joining : body);
    await (await join(asWorker, posted, worker)).work(favouring([0.8, 0.2]));
  }
  await service.fitted(posted.id, 24);
  await until(
    async () => (await author.call("GET", `/studies/${posted.id}/groups`)).groups[0]?.workers.length,
  );
  const priced = await draft(author, { crowd: { platform: "prolific", reward: 43210 } });
  await service.sql(`UPDATE posting SET problem = 'Hidden balance' WHERE study_id = ${study.id}`);

  const secrets = new RegExp(`hidden|"reward"|${posted.join_token}|${study.token}`, "i");
  for (const shown of [posted, priced, study]) {
    await share(author, shown, viewer, "view");
    for (const who of [viewer, await linkHolder(service, author, shown)]) {
      for (const { path } of routes.filter(
        ({ level, method, path }) => level === "VIEW" && method === "GET" && !path.endsWith("/events"),
      )) {
        assert.doesNotMatch(await (await open(who, "GET", pathTo(path, shown))).text(), secrets, path);
      }
      assert.equal((await who.call("GET", `/studies/${shown.id}`)).access, "view");
    }
  }
  const { studies } = await viewer.call("GET", "/studies");
  assert.equal(studies.length, 3);
  assert.doesNotMatch(JSON.stringify(studies), secrets);
});
