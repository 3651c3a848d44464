// What the API tests share: one service for each file, whose replies are held against the OpenAPI file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { startService } from "../support/service.js";

export * from "../support/crowd.js";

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

export function refused(reply, status, detail) {
  assert.equal(reply.status, status, JSON.stringify(reply.body));
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  assert.match(reply.body.detail, detail);
}

/** Lets two minutes pass for the tasks that a study's workers hold. */
export const expireLeases = (service, study) =>
  service.sql(`UPDATE task SET lease_until = now() WHERE study_id = ${study.id} AND lease_until IS NOT NULL`);
