import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { until } from "../support/service.js";
import { join, openapi, refused, running, useService } from "./support.js";

const service = await useService();
const anonymous = { authorization: null };
const operations = Object.entries(openapi.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { security }]) => ({
    method: method.toUpperCase(),
    path,
    owner: !security,
  })),
);

async function signIn(origin = service.url) {
  const token = new URL(await service.signInLink()).hash.slice(1);
  const reply = await service.request("POST", "/session", { token }, { ...anonymous, origin });
  return { token, reply, cookie: reply.headers.get("set-cookie")?.split(";")[0] };
}

/** Sends bytes as they are, and collects what comes back. */
async function rawSocket(text) {
  const socket = connect(new URL(service.url).port, "127.0.0.1");
  await once(socket, "connect");
  let heard = "";
  socket.on("data", (data) => (heard += data)).on("error", () => {});
  socket.write(text, "latin1");
  return { socket, hears: (pattern) => until(() => pattern.test(heard) && heard, String(pattern), 10000) };
}

test("the OpenAPI file lists exactly the route table, with the same access", async () => {
  const table = readFileSync(new URL("../../web/routes.c", import.meta.url), "utf8");
  const routes = [...table.matchAll(/{(\w+), +"\/api\/v1([^"]+)", +ACCESS_(\w+)/g)].map(
    ([, method, path, access]) => `${method} ${path} ${!["PAGE", "ANYONE", "WORKER"].includes(access)}`,
  );
  assert.deepEqual(
    routes.sort(),
    operations.map(({ method, path, owner }) => `${method} ${path} ${owner}`).sort(),
  );
  assert.deepEqual(await service.call("GET", "/openapi.json"), openapi);
});

test("every owner route refuses no key, a wrong key, and each of a worker's secrets", async () => {
  const study = await running(service);
  const { sitting } = await join(service, study, "w");
  const name = (await signIn()).cookie.split("=")[0];
  const callers = [anonymous, { ...anonymous, cookie: `${name}=${sitting}`, origin: service.url }];
  for (const key of ["wrong", sitting, study.join_token]) callers.push({ authorization: `Bearer ${key}` });
  for (const { method, path } of operations.filter((operation) => operation.owner).slice(0, 40))
    for (const headers of callers)
      refused(
        await service.request(method, path.replace(/{\w+}/g, study.id), undefined, headers),
        401,
        /key|sign/,
      );
  assert.equal((await service.call("GET", `/studies/${study.id}`)).state, "running");
});

test("a sign-in link works once, and gives a cookie that scripts and other sites can't use", async () => {
  const { token, reply, cookie } = await signIn();
  assert.match(reply.headers.get("set-cookie"), /; HttpOnly; SameSite=Strict$/);
  refused(
    await service.request("POST", "/session", { token }, { ...anonymous, origin: service.url }),
    401,
    /used/,
  );
  refused((await signIn("http://elsewhere.test")).reply, 403, /Origin/);

  const browser = { ...anonymous, cookie: `other=1; ${cookie}` };
  assert.equal((await service.request("GET", "/studies", undefined, browser)).status, 200);
  for (const origin of [null, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
    refused(await service.request("POST", "/signin-links", {}, { ...browser, origin }), 403, /Origin/);
  assert.equal(
    (await service.request("DELETE", "/session", undefined, { ...browser, origin: service.url })).status,
    204,
  );
  refused(await service.request("GET", "/studies", undefined, browser), 401, /sign-in/);
});

test("the database holds no owner's secret in the clear", async () => {
  const { cookie } = await signIn();
  const stored = await service.sql("SELECT string_agg(encode(hash, 'escape'), '') FROM credential");
  for (const secret of [service.key, cookie.split("=")[1]]) assert.ok(!stored.includes(secret));
});

test("pages come with a strict policy, compressed, and only from their own list", async () => {
  const page = await fetch(`${service.url}/join/anything`);
  assert.match(
    page.headers.get("content-security-policy"),
    /default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
  );
  const script = await fetch(`${service.url}/static/api.js`);
  assert.equal(script.headers.get("content-encoding"), "gzip");
  const headers = { "if-none-match": script.headers.get("etag") };
  assert.equal((await fetch(`${service.url}/static/api.js`, { headers })).status, 304);
  for (const path of [
    "/static/../db/prepare.sql",
    "/static/../templates/worker.html",
    "/static/%2e%2e/config/kore.conf",
  ]) {
    const { socket, hears } = await rawSocket(`GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`);
    assert.match(await hears(/\r\n\r\n/), /^HTTP\/1.1 404/);
    socket.destroy();
  }
  refused(await service.request("GET", "/nothing"), 404, /nothing/);
  refused(await service.request("PUT", "/studies", {}), 405, /GET, POST/);
});

test("a body that is too large, or not the owner's, is refused before it is sent", async () => {
  const post = (path, length, more = "") =>
    rawSocket(`POST /api/v1${path} HTTP/1.1\r\nHost: x\r\nContent-Length: ${length}\r\n${more}\r\n`);
  for (const [sent, expected] of [
    [post("/worker/join", 70000), /413[^]*limit here is 64/],
    [post("/assets", 2 ** 31, `Authorization: Bearer ${service.key}\r\n`), /413[^]*limit here is 1.0.GiB/u],
    [post("/assets", 2 ** 29, "Authorization: Bearer wrong\r\n"), /401[^]*not valid/],
    [
      post("/assets", 2 ** 20, `Authorization: Bearer ${service.key}\r\nExpect: 100-continue\r\n`),
      /100 Continue/,
    ],
  ]) {
    const { socket, hears } = await sent;
    await hears(expected);
    socket.destroy();
  }
  refused(await service.request("POST", "/studies", Buffer.alloc(20 << 20, " ")), 413, /16.0.MiB/);
});

test("requests that plain Kore refuses are served: no length, many headers, odd headers", async () => {
  const clutter = Array.from({ length: 40 }, (_, i) => `X-Hop-${i}: 1\r\n`).join("");
  const { socket, hears } = await rawSocket(
    `POST /api/v1/signin-links HTTP/1.1\r\nHost: x\r\n${clutter}X-Empty:\r\nCookie: a=\xe9\r\n` +
      `Authorization: Bearer ${service.key}\r\n\r\n`,
  );
  assert.match(await hears(/\r\n\r\n/), /^HTTP\/1.1 201/);
  socket.destroy();
});

test("a body longer than its stated length ends the connection", async () => {
  const { socket } = await rawSocket(
    "POST /api/v1/worker/next HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\n{}{}",
  );
  await once(socket, "close");
  assert.equal((await fetch(`${service.url}/healthz`)).status, 200);
});

test("the body of a GET is never taken for another request", async () => {
  const smuggled = "GET /static/api.js HTTP/1.1\r\nHost: x\r\n\r\n";
  const { socket, hears } = await rawSocket(
    `GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: ${smuggled.length}\r\n\r\n`,
  );
  await hears(/connection: close[^]*"ok"/);
  socket.write(smuggled);
  await service.call("GET", "/service");
  assert.doesNotMatch(await hears(/ok/), /javascript/);
  socket.destroy();
});
