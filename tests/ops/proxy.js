// nginx on loopback, with the configuration that we ship and a certificate made for the occasion.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, rm, writeFile } from "node:fs/promises";
import { Agent, request } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { scratchFolder, until } from "../support/service.js";
import { certify } from "./certificate.js";

/** Changes only what an operator would: addresses, the name and paths. */
async function configure(folder, { port, plainPort, upstreams }) {
  let site = await readFile(new URL("../../config/nginx.conf", import.meta.url), "utf8");
  const changes = [
    [/\/etc\/letsencrypt\/live\/[^/]+|\/var\/log\/nginx/g, folder],
    [/ *listen \[::\].*\n/g, ""],
    [/listen 443/, `listen 127.0.0.1:${port}`],
    [/listen 80/, `listen 127.0.0.1:${plainPort}`],
    [/server_name crowd.example.org/g, "server_name localhost"],
    [/server 127.0.0.1:8700/, `server ${new URL(upstreams[0]).host}`],
    [/server 127.0.0.1:8702/, `server ${new URL(upstreams[1]).host}`],
  ];
  for (const [pattern, value] of changes) {
    assert.match(site, pattern);
    site = site.replace(pattern, value);
  }
  const scratch = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {} http { ${scratch.join(" ")}\n${site} }`,
  );
}

export async function startProxy(addresses) {
  const folder = await scratchFolder();
  await configure(folder, addresses);
  await certify(folder);
  const agent = new Agent({
    ca: await readFile(join(folder, "fullchain.pem")),
    servername: "localhost",
    keepAlive: true,
  });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "crowdtune.log"], {
    env,
    stdio: "inherit",
  });
  const exited = once(nginx, "exit");
  process.once("exit", () => nginx.kill());

  /** Resolves when the reply's headers have come. `from` is the loopback address to call from. */
  async function open(method, path, { body, headers, from } = {}) {
    const all = { host: `localhost:${addresses.port}`, ...headers };
    const outgoing = request({
      host: "127.0.0.1",
      port: addresses.port,
      method,
      path,
      agent,
      headers: all,
      localAddress: from,
    });
    outgoing.on("error", () => {}).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    return (await once(outgoing, "response"))[0];
  }
  async function send(...args) {
    const reply = await open(...args);
    const bytes = await buffer(reply);
    const isJson = /\bjson/.test(reply.headers["content-type"]);
    return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(bytes) : bytes };
  }
  async function stop() {
    agent.destroy();
    nginx.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
  await until(
    () => (assert.equal(nginx.exitCode, null), send("GET", "/healthz").catch(() => false)),
    "nginx",
  );
  return { open, send, stop, log: () => readFile(join(folder, "crowdtune.log"), "utf8") };
}
