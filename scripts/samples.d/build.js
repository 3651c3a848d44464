// Usage: node build.js OUTDIR. Writes the generated models, and the files taken from npm packages.

import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import studio from "@pmndrs/assets/hdri/studio.exr.js";

const out = process.argv[2];
const { resolve } = createRequire(import.meta.url);

await writeFile(join(out, "environment.exr"), Buffer.from(studio.split(",")[1], "base64"));

await mkdir(join(out, "draco"), { recursive: true });
for (const name of ["draco_wasm_wrapper.js", "draco_decoder.wasm"]) {
  await copyFile(resolve(`three/addons/libs/draco/gltf/${name}`), join(out, "draco", name));
}
