// What the API tests share: one service for each file, and short ways to play an owner and workers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { startService, until } from "../support/service.js";

export const openapi = JSON.parse(readFileSync(new URL("../../web/openapi.json", import.meta.url)));
const ajv = new Ajv({ strict: false }).addSchema(openapi, "openapi");

/** Every reply that a test gets must be one that the OpenAPI file describes. */
function holdAgainstOpenapi(method, url, reply) {
  const path = Object.keys(openapi.paths).find((p) =>
    new RegExp(`^${p.replace(/{\w+}/g, "\\d+")}(\\?|$)`).test(url),
  );
  const responses = openapi.paths[path]?.[method.toLowerCase()]?.responses;
  if (!responses) return;
  const described = reply.status >= 400 ? openapi.components.responses.Problem : responses[reply.status];
  assert.ok(described, `${method} ${url} answered ${reply.status}`);
  const schema = described.content?.[reply.headers.get("content-type")]?.schema;
  const valid =
    !schema || ajv.validate(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"openapi#/')), reply.body);
  assert.ok(valid, `${method} ${url}: ${ajv.errorsText()}`);
}

export async function useService(options) {
  const service = await startService(options);
  const request = service.request.bind(service);
  service.request = async (method, path, ...rest) => {
    const reply = await request(method, path, ...rest);
    holdAgainstOpenapi(method, path, reply);
    return reply;
  };
  after(() => service.stop());
  return service;
}

export const unitParameters = (count) =>
  Array.from({ length: count }, (_, i) => ({ name: `p${i}`, min: 0, max: 1 }));

export const draft = (service, spec) =>
  service.call("POST", "/studies", {
    subject: { kind: "custom" },
    parameters: unitParameters(2),
    seed: 1,
    ...spec,
  });

export async function running(service, spec) {
  return service.call("POST", `/studies/${(await draft(service, spec)).id}/start`);
}

export async function join(service, study, worker) {
  const { sitting } = await service.call("POST", "/worker/join", { token: study.join_token, worker });
  const next = () => service.call("POST", "/worker/next", { sitting });
  const task = () =>
    until(() => next().then((reply) => reply.type !== "wait" && reply), `a task for ${worker}`);
  const answer = (given, value, extra) =>
    service.call("POST", "/worker/answer", { sitting, task: given.task, value, ...extra });
  /** Answers until told `done`, or `most` times, and returns the last reply. */
  async function work(choose = (given) => (given.type === "pair" ? 4 : 0.4), most = Infinity) {
    for (let count = 0; count < most; count++) {
      const given = await task();
      if (given.type === "done") return given;
      await answer(given, choose(given));
    }
  }
  return { sitting, next, task, answer, work };
}

export function refused(reply, status, detail) {
  assert.equal(reply.status, status, JSON.stringify(reply.body));
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  assert.match(reply.body.detail, detail);
}

/** Lets two minutes pass for the tasks that a study's workers hold. */
export const expireLeases = (service, study) =>
  service.sql(`UPDATE task SET lease_until = now() WHERE study_id = ${study.id} AND lease_until IS NOT NULL`);

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A worker without noise who likes designs by their nearness to `ideal`, in the unit cube. */
export function favouring(ideal) {
  const distance = (design) => Math.hypot(...design.map((value, i) => value - ideal[i]));
  return ({ points, left, right }) => {
    if (!points) return distance(left) < distance(right) ? 1 : 5;
    const distances = points.map(distance);
    if (points.length > 2) return distances.indexOf(Math.min(...distances)) / (points.length - 1);
    const [a, b] = distances.map((d) => d * d);
    const length = Math.hypot(...points[0].map((value, i) => value - points[1][i])) ** 2;
    return Math.min(1, Math.max(0, (a - b + length) / (2 * length || 1)));
  };
}
