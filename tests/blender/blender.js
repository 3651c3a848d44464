// Starts a real Blender with a profile of its own, and plays the designer in it through designer.py.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { command, environment, run, scratchFolder, until } from "../support/service.js";

export const SCENE = 'scenes["Scene"]';
export const SETTINGS = `${SCENE}.crowdtune`;
export const CUBE = 'objects["Cube"]';
export const LIGHT = 'lights["Light"]';
export const socket = (name) => `materials["Material"].node_tree.nodes["Principled BSDF"].inputs["${name}"]`;

const archive = join(dirname(command), "crowdtune-blender.zip");
const script = fileURLToPath(new URL("designer.py", import.meta.url));

class Blender {
  log = "";

  constructor(folder, env, window) {
    this.folder = folder;
    this.window = window;
    const profile = { BLENDER_USER_RESOURCES: join(folder, "profile"), TMPDIR: folder };
    this.env = environment({ ...profile, PYTHONDONTWRITEBYTECODE: "1", ...env });
  }

  start(...file) {
    const args = [...(this.window ? [] : ["--background"]), ...file, "--python", script];
    const child = (this.process = spawn("blender", args, { env: this.env }));
    this.exited = once(child, "exit");
    child.stderr.on("data", (text) => (this.log += text));
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith("REPLY ")) child.emit("reply", JSON.parse(line.slice(6)));
      else if (line) this.log += `${line}\n`;
    });
  }

  /** Calls a command of designer.py. An operator's error is thrown. */
  async do(...request) {
    this.process.stdin.write(`${JSON.stringify(request)}\n`);
    const gone = this.exited.then(() => [{ error: `Blender stopped:\n${this.log}` }]);
    const [{ result, error }] = await Promise.race([once(this.process, "reply"), gone]);
    if (error) throw new Error(error);
    return result;
  }

  add(parent, name, entry = "Add") {
    return this.do("right_click", parent, name, entry);
  }

  /** The panel, once its text or one of its buttons matches. */
  async shows(pattern) {
    let panel;
    return until(async () => {
      panel = await this.do("panel");
      return [panel.text, ...panel.buttons].some((text) => pattern.test(text)) && panel;
    }).catch(() => Promise.reject(new Error(`No ${pattern} in ${JSON.stringify(panel)}\n${this.log}`)));
  }

  async press(button) {
    await this.shows(new RegExp(`^${button}$`));
    await this.do("press", button);
  }

  /** The process ids of its background Blenders. */
  async children() {
    const under = (pids) => run("pgrep", ["-d,", "-P", pids]).catch(() => ({ stdout: "" }));
    const helpers = (await under(String(this.process.pid))).stdout.trim();
    const stdout = (await under(helpers)).stdout.replaceAll(",", "\n");
    return stdout.split("\n").filter(Boolean).map(Number);
  }

  async quit() {
    this.process.stdin.end();
    await this.exited;
  }

  async stop() {
    await this.quit();
    await rm(this.folder, { recursive: true, force: true });
    if (/Traceback/.test(this.log)) throw new Error(this.log);
  }
}

/** A Blender with the add-on installed from its zip, and the default scene set to render quickly. */
export async function startBlender({ env, window = false } = {}) {
  const blender = new Blender(await scratchFolder(), env, window);
  for (const part of ["config", "scripts", "datafiles"])
    await mkdir(join(blender.folder, "profile", part), { recursive: true });
  blender.start();
  await blender.do("install", archive);
  await blender.do("put", `${SCENE}.render`, { engine: "CYCLES" });
  await blender.do("put", SETTINGS, { size: 48, samples: 2, stops: 5 });
  return blender;
}

/** The settings by which the add-on finds a service on its own computer. */
export const beside = (service) => ({ CROWDTUNE_URL: service.url, CROWDTUNE_DATA: service.data });

/** The study whose link the panel shows. */
export async function shownStudy(blender, service) {
  const [, token] = (await blender.shows(/\/join\//)).text.match(/\/join\/(\S+)/);
  return (await service.call("GET", "/studies")).studies.find((study) => study.join_token === token);
}
