// Usage: node build.js OUTDIR. Writes the generated models, and the files taken from npm packages.

import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import hall from "@pmndrs/assets/hdri/hall.exr.js";
import { encodeGlb } from "./glb.js";
import { head } from "./head.js";
import { stillLife, teapot } from "./still-life.js";

const out = process.argv[2];
const { resolve } = createRequire(import.meta.url);

await writeFile(join(out, "environment.exr"), Buffer.from(hall.split(",")[1], "base64"));

await mkdir(join(out, "draco"), { recursive: true });
for (const name of ["draco_wasm_wrapper.js", "draco_decoder.wasm"]) {
  await copyFile(resolve(`three/addons/libs/draco/gltf/${name}`), join(out, "draco", name));
}

const models = { teapot, "still-life": stillLife, head };
for (const [name, parts] of Object.entries(models)) {
  await writeFile(join(out, `${name}.glb`), await encodeGlb(parts()));
}
