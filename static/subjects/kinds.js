/** @import { Load } from "./types.js" */

/**
 * Every subject that the browser draws. `takes` is the sort of file that it is made from, and `noun` is what
 * workers hear it called.
 * @type {Record<string, {takes: "image" | "model" | "shader", noun: string, module: () => Promise<{load: Load}>}>}
 */
export const kinds = {
  photo: { takes: "image", noun: "photo", module: () => import("./photo.js") },
  material: { takes: "model", noun: "material", module: () => import("./material.js") },
  camera: { takes: "model", noun: "shot", module: () => import("./camera.js") },
  morph: { takes: "model", noun: "shape", module: () => import("./morph.js") },
  shader: { takes: "shader", noun: "picture", module: () => import("./shader.js") },
};
