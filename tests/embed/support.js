// A second origin that serves the examples, and studies that the real command line renders.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { toVector } from "../../static/subjects/units.js";
import { launch, writeJson } from "../cli/support.js";
import { running } from "../support/crowd.js";

const INTEGRATIONS = fileURLToPath(new URL("../../integrations", import.meta.url));
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
};

const example = async (path) => JSON.parse(await readFile(join(INTEGRATIONS, path)));

/**
 * Serves integrations/web under a strict policy, with a copy of the service's script. Its `files` add to those or
 * replace them, by name.
 */
export async function startHost(service) {
  const files = { "embed.js": await (await fetch(`${service.url}/embed.js`)).text() };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.split("/").pop();
    const body = files[name] ?? (await readFile(join(INTEGRATIONS, "web", name)).catch(() => null));
    response.writeHead(body === null ? 404 : 200, {
      "Content-Type": `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8`,
      "Content-Security-Policy": `default-src 'none'; script-src 'self' ${service.url}; style-src 'self'; img-src data: blob:; connect-src 'self' ${service.url}`,
    });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    files,
    taskPage: (study) => `${url}/task.html?link=${service.url}/join/${study.join_token}`,
    /** Starts the example's study, which this site may embed. */
    study: async (fields) =>
      running(service, { ...(await example("web/study.json")), origins: [url], ...fields }),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Runs `crowdtune render` with one of the example scripts, for a new study unless `id` names one. */
export async function renderExample(service, name, { id, script, format = "svg", ...fields } = {}) {
  const spec = { ...(await example(`render/${name}.json`)), crowd: { platform: "link" }, seed: 1, ...fields };
  const command = [script ?? `./${name}.sh`, ...spec.parameters.map((each) => `{${each.name}}`)];
  const target = id ?? join(service.folder, await writeJson(service, `${name}.json`, spec));
  const cwd = join(INTEGRATIONS, "render");
  const renderer = launch(service, ["render", target, "--format", format, "--", ...command], { cwd });
  return {
    study: await (id ? service.call("GET", `/studies/${id}`) : renderer.study()),
    stop() {
      renderer.child.kill();
      return renderer.ended;
    },
  };
}

/** Lets `sources` read the pictures of a page, whose addresses are revoked once they have loaded. */
export const keepBlobs = (page) => page.addInitScript(() => (URL.revokeObjectURL = () => {}));

/** The text of each SVG that is on screen under a locator. */
export const sources = (locator) =>
  locator
    .locator("img")
    .evaluateAll((images) => Promise.all(images.map(async ({ src }) => (await fetch(src)).text())));

/** The design that poster.sh was given, read back from what it drew. */
export function posterDesign(svg) {
  const [, sun_x, sun, hue] = svg.match(/cx="(.*?)" cy="520" r="(.*?)" fill="hsl\((.*?),/).map(Number);
  const [, margin, top, title] = svg.match(/<text x="(.*?)" y="(.*?)" font-size="(.*?)"/).map(Number);
  return { title, top, margin, sun, sun_x, hue };
}

/** The answers that the service holds, each with its vectors in the unit cube. */
export async function storedAnswers(service, study, worker = 1) {
  const { answers } = await service.call("GET", `/studies/${study.id}/workers/${worker}/answers`);
  return answers;
}

/** The command line passes values on with fewer digits than it has. */
export const DIGITS = 1e-4;

/** The posters under a locator, in the unit cube. */
export const posters = async (study, locator) =>
  (await sources(locator)).map((svg) => toVector(study.parameters, posterDesign(svg)));
