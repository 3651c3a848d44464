// The weights of a model's morph targets. Targets of the same name move together, whichever mesh they are in.

import * as THREE from "../vendor/three.js";
import { freeName, labelOf } from "./controls.js";
import { editedGlb } from "./model/container.js";
import { buildModel, meshesOf, readModel } from "./model/load.js";
import { dropLights, newScene, outlineOf, PICTURE_EXPORT, portrait, scenePainter } from "./model/stage.js";
import { rounded } from "./units.js";

/** @import { Mesh } from "three" */
/** @import { Document } from "./model/container.js" */
/** @import { Control, Numbers } from "./types.js" */

const ASPECT = 1;
/** How far past 0 and 1 a designer may take a weight. */
const LEAST = -2;
const MOST = 3;
/** A vertex counts as moving if a target takes it this share of the way that it takes any vertex. */
const NOTICEABLE = 0.05;
/** A moving part less than this share of the whole is framed alone, out to so many of its own radii. */
const SMALL_PART = 0.2;
const SURROUNDINGS = 1.6;

/**
 * The controls of a model, and for each mesh the names of the controls that its targets follow. glTF has no
 * field for a target's name; tools agree on `extras.targetNames`.
 * @param {Document} json
 */
function targetsOf({ meshes = [], nodes = [] }) {
  /** @type {Map<string, Control>} By the file's own name. */
  const controls = new Map();
  const taken = new Set();
  const names = meshes.map((mesh, m) => {
    const node = nodes.find((each) => each.mesh === m);
    const weights = node?.weights ?? mesh.weights ?? [];
    const given = mesh.extras?.targetNames ?? mesh.primitives[0]?.extras?.targetNames;
    const own = new Set();
    /** @type {unknown[]} */
    const targets = (node && mesh.primitives[0]?.targets) || [];
    return targets.map((_, t) => {
      let title = String((Array.isArray(given) && given[t]) || `${mesh.name || `mesh ${m + 1}`} ${t + 1}`);
      if (own.has(title)) title = `${title} ${t + 1}`;
      own.add(title);
      const start = rounded(Number(weights[t]) || 0);
      const control = controls.get(title) ?? {
        ...{ name: freeName(title, taken), label: labelOf(title), start },
        ...{ min: start < 0 ? Math.min(start, -1) : 0, max: Math.max(start, 1) },
        ...{ least: Math.min(start, LEAST), most: Math.max(start, MOST) },
      };
      controls.set(title, control);
      taken.add(control.name);
      return control.name;
    });
  });
  return { controls: [...controls.values()], names };
}

/**
 * Each vertex of a mesh at rest, and where the target that moves it most takes it.
 * @param {Mesh} mesh
 */
function travelsOf(mesh) {
  const { morphAttributes } = mesh.geometry;
  const [step, toWorld] = [new THREE.Vector3(), new THREE.Matrix3().setFromMatrix4(mesh.matrixWorld)];
  mesh.morphTargetInfluences?.fill(0);
  return outlineOf(mesh).map((from, vertex) => {
    const longest = new THREE.Vector3();
    for (const target of morphAttributes.position ?? []) {
      if (step.fromBufferAttribute(target, vertex).lengthSq() > longest.lengthSq()) longest.copy(step);
    }
    return { from, to: longest.applyMatrix3(toWorld).add(from) };
  });
}

/**
 * What the picture must hold: the meshes that morph, or the surroundings of their moving part if that is small,
 * like a face on a whole body. It doesn't depend on the file's own weights.
 * @param {Mesh[]} meshes
 */
function pointsOfInterest(meshes) {
  const travels = meshes.flatMap(travelsOf);
  const points = travels.flatMap(({ from, to }) => [from, to]);
  const farthest = travels.reduce((most, { from, to }) => Math.max(most, from.distanceTo(to)), 0);
  const moving = travels.filter(({ from, to }) => from.distanceTo(to) >= NOTICEABLE * farthest);
  const part = new THREE.Sphere().setFromPoints(moving.flatMap(({ from, to }) => [from, to]));
  const whole = new THREE.Sphere().setFromPoints(points);
  if (part.radius > SMALL_PART * whole.radius) return points;
  part.radius = Math.max(SURROUNDINGS * part.radius, whole.radius / 8);
  return [...points.filter((point) => part.containsPoint(point)), part.center];
}

/**
 * @param {Document} json
 * @param {string[][]} names
 * @param {Numbers} values
 */
function writeWeights({ meshes = [], nodes = [] }, names, values) {
  const weightsOf = (/** @type {number} */ mesh) => names[mesh].map((name) => values[name]);
  meshes.forEach((mesh, m) => names[m].length > 0 && (mesh.weights = weightsOf(m)));
  // A node's own weights would override its mesh's.
  for (const node of nodes) if (node.weights && node.mesh !== undefined) node.weights = weightsOf(node.mesh);
}

/** @type {import("./types.js").Load} */
export async function load({ asset, view }, fetchAsset) {
  const [gltf, scene] = await Promise.all([fetchAsset(asset).then(readModel), newScene()]);
  const { controls, names } = targetsOf(gltf.json);
  // The mark lets each of the loader's meshes be traced to the glTF mesh that it came from.
  const { scene: model } = await buildModel(
    editedGlb(gltf, ({ meshes = [] }) => meshes.forEach((mesh, m) => (mesh.extras = { follows: names[m] }))),
  );
  const morphing = meshesOf(model).filter((mesh) => mesh.morphTargetInfluences?.length);
  if (morphing.length === 0) {
    throw new Error("The model has no morph targets. Export it with its shape keys or blend shapes.");
  }
  dropLights(model);
  const { camera } = portrait(scene, pointsOfInterest(morphing), {
    view,
    elevation: 3,
    keyElevation: 12,
    aspect: ASPECT,
    margin: 1.12,
  });
  scene.add(model);
  // The bounds of a skinned mesh are computed once, for one set of weights.
  for (const mesh of morphing) mesh.frustumCulled = false;

  return {
    aspects: [ASPECT],
    solid: true,
    controls,
    exports: [
      {
        format: "glb",
        label: "Model with the weights (glTF)",
        make: (values) => editedGlb(gltf, (json) => writeWeights(json, names, values)),
      },
      PICTURE_EXPORT,
    ],
    attach: (gl) =>
      scenePainter(gl, scene, camera, (values) => {
        for (const mesh of morphing) {
          mesh.morphTargetInfluences = mesh.userData.follows.map(
            (/** @type {string} */ name) => values[name],
          );
        }
      }),
  };
}
