// A material, on the teapot or on the designer's model. A design is first written as a glTF material, and both
// the picture and the export are made from that.

import * as THREE from "../vendor/three.js";
import { fetchStatic } from "./files.js";
import { declareExtensions, editedGlb } from "./model/container.js";
import { buildModel, meshesOf, readModel } from "./model/load.js";
import { dropLights, newScene, outlineOf, PICTURE_EXPORT, portrait, scenePainter } from "./model/stage.js";
import { toNumbers } from "./units.js";

/** @import { Box3, DirectionalLight, MeshPhysicalMaterial, Sphere } from "three" */
/** @import { Document, Part } from "./model/container.js" */
/** @import { Numbers } from "./types.js" */

const ASPECT = 4 / 3;
/** What glTF's default dielectric reflects head-on; `specularColorFactor` multiplies it. */
const DIELECTRIC_REFLECTANCE = 0.04;
const COAT_ROUGHNESS = 0.05;
/** At exactly 0, three.js would compile another shader in the middle of a drag. */
const FAINTEST = 1e-4;

/** @param {number[]} srgb As a colour picker gives it. */
const linear = ([r, g, b]) => new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace).toArray();

/**
 * @param {number[]} diffuse
 * @param {number[]} specular
 * @param {number} smoothness
 * @returns {Part}
 */
const dielectric = (diffuse, specular, smoothness) => ({
  pbrMetallicRoughness: {
    baseColorFactor: [...linear(diffuse), 1],
    metallicFactor: 0,
    roughnessFactor: 1 - smoothness,
  },
  extensions: {
    KHR_materials_specular: { specularColorFactor: linear(specular).map((c) => c / DIELECTRIC_REFLECTANCE) },
  },
});

/** @type {Record<string, (design: Numbers) => Part>} */
const presets = {
  grey: (d) => dielectric(Array(3).fill(d.diffuse), Array(3).fill(d.specular), d.smoothness),
  colour: (d) =>
    dielectric(
      [d.diffuse_red, d.diffuse_green, d.diffuse_blue],
      [d.specular_red, d.specular_green, d.specular_blue],
      d.smoothness,
    ),
  metal: (d) => ({
    pbrMetallicRoughness: {
      baseColorFactor: [...linear([d.red, d.green, d.blue]), 1],
      metallicFactor: d.metallic,
      roughnessFactor: 1 - d.smoothness,
    },
    extensions: {
      KHR_materials_anisotropy: { anisotropyStrength: d.brushing, anisotropyRotation: Math.PI / 2 },
      KHR_materials_clearcoat: { clearcoatFactor: d.lacquer, clearcoatRoughnessFactor: COAT_ROUGHNESS },
      KHR_materials_iridescence: { iridescenceFactor: d.tarnish, iridescenceIor: 1.8 },
    },
  }),
};

/** @param {Document} json */
const primitivesOf = (json) => (json.meshes ?? []).flatMap((mesh) => mesh.primitives);

/** @param {Document} json */
const materialNames = (json) =>
  (json.materials ?? []).map(({ name }, i) => String(name || `Material ${i + 1}`));

/**
 * Gives the primitives of one named material, or all, a new look. They keep the relief and the baked shadows of
 * their old one.
 * @param {Document} json
 * @param {string | undefined} only
 * @param {Part} look
 * @returns {number[]} The materials that changed.
 */
function restyle(json, only, look) {
  const names = materialNames(json);
  const materials = (json.materials ??= []);
  const chosen = primitivesOf(json).filter(({ material }) => !only || names[material] === only);
  const bare = chosen.filter(({ material }) => material === undefined);
  if (bare.length > 0) materials.push({ name: "Tuned" });
  for (const primitive of bare) primitive.material = materials.length - 1;

  const changed = [...new Set(chosen.map(({ material }) => material))];
  for (const index of changed) {
    const { name, normalTexture, occlusionTexture, doubleSided } = materials[index] ?? {};
    const extensions = { ...look.extensions };
    // Brushing runs along the texture coordinates, so it needs some.
    if (
      chosen.some(({ material, attributes }) => material === index && attributes.TEXCOORD_0 === undefined)
    ) {
      delete extensions.KHR_materials_anisotropy;
    }
    materials[index] = { name, normalTexture, occlusionTexture, doubleSided, ...look, extensions };
    declareExtensions(json, Object.keys(extensions));
  }
  for (const { attributes } of chosen) delete attributes.COLOR_0;
  return changed;
}

/**
 * @param {MeshPhysicalMaterial} material
 * @param {Part} look
 */
function apply(material, { pbrMetallicRoughness: base, extensions = {} }) {
  material.color.fromArray(base.baseColorFactor);
  material.metalness = base.metallicFactor;
  material.roughness = base.roughnessFactor;
  material.specularColor.fromArray(extensions.KHR_materials_specular?.specularColorFactor ?? [1, 1, 1]);
  if (material.anisotropy)
    material.anisotropy = extensions.KHR_materials_anisotropy.anisotropyStrength || FAINTEST;
  if (material.clearcoat) material.clearcoat = extensions.KHR_materials_clearcoat.clearcoatFactor || FAINTEST;
  if (material.iridescence)
    material.iridescence = extensions.KHR_materials_iridescence.iridescenceFactor || FAINTEST;
}

/**
 * An unseen floor that shows the model's shadow.
 * @param {Box3} box
 * @param {Sphere} sphere
 * @param {DirectionalLight} key
 */
function floorUnder(box, { center, radius }, key) {
  key.castShadow = true;
  Object.assign(key.shadow, { autoUpdate: false, radius: 5 }).mapSize.set(256, 256);
  const side = 1.2 * radius;
  Object.assign(key.shadow.camera, {
    left: -side,
    right: side,
    bottom: -side,
    top: side,
    near: radius,
    far: 6 * radius,
  });
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(5 * radius, 5 * radius).rotateX(-Math.PI / 2),
    new THREE.ShadowMaterial({ opacity: 0.35 }),
  );
  floor.position.set(center.x, box.min.y - 0.002 * radius, center.z);
  floor.receiveShadow = true;
  return floor;
}

/**
 * Sets a model in the scene where materials are judged.
 * @param {import("three").Scene} scene
 * @param {import("three").Object3D} model
 * @param {string} view
 */
export function exhibit(scene, model, view) {
  dropLights(model);
  for (const mesh of meshesOf(model)) mesh.castShadow = true;
  const { camera, key, box, sphere } = portrait(scene, meshesOf(model).flatMap(outlineOf), {
    view,
    elevation: 18,
    keyElevation: 62,
    aspect: ASPECT,
    margin: 1.2,
  });
  scene.add(model, floorUnder(box, sphere, key));
  return camera;
}

/** @type {import("./types.js").Load} */
export async function load({ asset, preset, part, view }, fetchAsset, controls) {
  const file = asset ? fetchAsset(asset) : fetchStatic("samples/teapot.glb");
  const [gltf, scene] = await Promise.all([file.then(readModel), newScene()]);
  const names = [
    ...new Set(primitivesOf(gltf.json).flatMap(({ material }) => materialNames(gltf.json)[material] ?? [])),
  ];
  if (part && !names.includes(part)) throw new Error(`The model has no material named “${part}”.`);

  // No control starts at 0, so the loader gives each material every feature that the preset uses.
  /** @type {number[]} */
  let changed = [];
  const { scene: model, parser } = await buildModel(
    editedGlb(gltf, (json) => (changed = restyle(json, part, presets[preset](toNumbers(controls))))),
  );
  const tuned = /** @type {MeshPhysicalMaterial[]} */ (meshesOf(model).map((mesh) => mesh.material)).filter(
    (material) => changed.includes(parser.associations.get(material)?.materials ?? -1),
  );
  const camera = exhibit(scene, model, view);
  const unbrushed = preset === "metal" && !tuned.some((material) => material.anisotropy);

  return {
    aspects: [ASPECT],
    solid: true,
    controls: controls.map((control) =>
      unbrushed && control.name === "brushing" ? { ...control, optional: true } : control,
    ),
    notes: unbrushed ? ["The model has no texture coordinates, so brushing doesn't show on it."] : [],
    choices: [
      {
        field: "part",
        label: "On",
        options: [
          { value: "", label: "Whole model" },
          ...(names.length > 1 ? names : []).map((name) => ({ value: name, label: name })),
        ],
      },
    ],
    exports: [
      {
        format: "glb",
        label: "Model with the material (glTF)",
        make: (values) => editedGlb(gltf, (json) => restyle(json, part, presets[preset](values))),
      },
      PICTURE_EXPORT,
    ],
    attach: (gl) =>
      scenePainter(gl, scene, camera, (values) => {
        const look = presets[preset](values);
        for (const material of tuned) apply(material, look);
      }),
  };
}
