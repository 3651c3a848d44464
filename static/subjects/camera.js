// Where a camera and a spot light stand around a scene. Both aim at its centre, and distances are in radii of
// the scene, so the same ranges suit a ring and a building.

import * as THREE from "../vendor/three.js";
import { declareExtensions, editedGlb, writeGlb } from "./model/container.js";
import { buildModel, meshesOf, readModel } from "./model/load.js";
import {
  dropLights,
  newScene,
  orbit,
  orbitOf,
  PICTURE_EXPORT,
  scenePainter,
  sphereAround,
} from "./model/stage.js";
import { clamp, rounded } from "./units.js";

/** @import { Light, Object3D, PerspectiveCamera, Sphere, SpotLight } from "three" */
/** @import { Document } from "./model/container.js" */
/** @import { Control, Numbers } from "./types.js" */

const ASPECT = 3 / 2;
const LIGHTS = "KHR_lights_punctual";
/** How much of the environment fills the shadows. */
const FILL = 0.3;
/** The radius of the pool of light, in radii of the scene, and the share of its cone that fades out. */
const POOL = 1.5;
const PENUMBRA = 0.5;
/** A mesh this much thinner than it is wide is a floor or a backdrop. */
const FLAT = 0.05;

/**
 * The sphere around what a scene is about, which leaves out a floor or backdrop that is wider than the rest.
 * @param {Object3D} model
 */
function sphereOfInterest(model) {
  const boxes = meshesOf(model).map((mesh) => new THREE.Box3().setFromObject(mesh, true));
  const sides = boxes.map((box) => box.getSize(new THREE.Vector3()).toArray());
  const around = (/** @type {typeof boxes} */ some) =>
    some.reduce((all, box) => all.union(box), new THREE.Box3());
  const solid = around(boxes.filter((_, i) => Math.min(...sides[i]) > FLAT * Math.max(...sides[i])));
  const span = solid.isEmpty() ? Infinity : solid.getSize(new THREE.Vector3()).length();
  return sphereAround(around(boxes.filter((_, i) => Math.max(...sides[i]) <= span)));
}

/** @param {Sphere} sphere */
const newRig = ({ radius }) => ({
  camera: new THREE.PerspectiveCamera(undefined, ASPECT, radius / 50, radius * 100),
  light: Object.assign(new THREE.SpotLight(), { penumbra: PENUMBRA }),
});

/**
 * @param {Sphere} sphere
 * @param {PerspectiveCamera} camera
 * @param {SpotLight} light
 * @param {Numbers} d
 */
function place(sphere, camera, light, d) {
  camera.position.copy(orbit(sphere, d.camera_azimuth, d.camera_elevation, d.camera_distance));
  camera.lookAt(sphere.center);
  camera.fov = d.field_of_view;
  camera.updateProjectionMatrix();
  light.position.copy(orbit(sphere, d.light_azimuth, d.light_elevation, d.light_distance));
  light.quaternion.setFromRotationMatrix(new THREE.Matrix4().lookAt(light.position, sphere.center, light.up));
  light.angle = Math.atan(POOL / d.light_distance);
  // The parameter is the light that reaches the centre, so that distance changes the falloff and not the exposure.
  light.intensity = d.intensity * (d.light_distance * sphere.radius) ** 2;
}

/**
 * Starts the controls from the scene's own camera and light, where it has them.
 * @param {Control[]} controls
 * @param {Object3D} model
 * @param {Sphere} sphere
 */
function startFromScene(controls, model, sphere) {
  const camera = /** @type {PerspectiveCamera?} */ (model.getObjectByProperty("isPerspectiveCamera", true));
  const light = /** @type {Light?} */ (
    model.getObjectByProperty("isSpotLight", true) ?? model.getObjectByProperty("isPointLight", true)
  );
  /** @type {Numbers} */
  const own = {};
  for (const [name, object] of Object.entries({ camera, light })) {
    const where = object && orbitOf(sphere, object.getWorldPosition(new THREE.Vector3()));
    for (const [key, value] of Object.entries(where ?? {})) own[`${name}_${key}`] = value;
  }
  if (camera) own.field_of_view = camera.fov;
  if (light) own.intensity = light.intensity / (own.light_distance * sphere.radius) ** 2;

  return controls.map((control) => {
    const { name, min, max, least = min, most = max } = control;
    // An intensity far out of range is in some other unit, and says nothing.
    if (!Number.isFinite(own[name]) || (name === "intensity" && own[name] > most)) return control;
    const start = clamp(rounded(Math.round(own[name] * 1e4) / 1e4, 5), least, most);
    return { ...control, start, least, most, min: Math.min(min, start), max: Math.max(max, start) };
  });
}

/**
 * Writes the camera and the light into a scene, in place of its own.
 * @param {Document} json
 * @param {PerspectiveCamera} camera
 * @param {SpotLight} light
 */
function stageInto(json, camera, light) {
  const nodes = (json.nodes ??= []);
  for (const node of nodes) {
    delete node.camera;
    delete node.extensions?.[LIGHTS];
  }
  const yfov = THREE.MathUtils.degToRad(camera.fov);
  json.cameras = [
    {
      name: "Camera",
      type: "perspective",
      perspective: { aspectRatio: ASPECT, yfov, znear: camera.near, zfar: camera.far },
    },
  ];
  const spot = { innerConeAngle: light.angle * (1 - PENUMBRA), outerConeAngle: light.angle };
  json.extensions = {
    ...json.extensions,
    [LIGHTS]: { lights: [{ name: "Key", type: "spot", intensity: light.intensity, spot }] },
  };
  declareExtensions(json, [LIGHTS]);
  const pose = (/** @type {Object3D} */ { position, quaternion }) => ({
    translation: position.toArray(),
    rotation: quaternion.toArray(),
  });
  const count = nodes.push(
    { name: "Camera", camera: 0, ...pose(camera) },
    { name: "Key", extensions: { [LIGHTS]: { light: 0 } }, ...pose(light) },
  );
  json.scenes?.[json.scene ?? 0].nodes?.push(count - 2, count - 1);
}

/** @type {import("./types.js").Load} */
export async function load({ asset }, fetchAsset, controls) {
  const [gltf, scene] = await Promise.all([fetchAsset(asset).then(readModel), newScene()]);
  const { scene: model } = await buildModel(writeGlb(gltf));
  const sphere = sphereOfInterest(model);
  const started = startFromScene(controls, model, sphere);
  dropLights(model);
  for (const mesh of meshesOf(model)) mesh.castShadow = mesh.receiveShadow = true;

  // Shown at a radius of 1, since three.js caps the falloff of a light nearer than 10 cm.
  model.scale.setScalar(1 / sphere.radius);
  const shown = new THREE.Sphere(sphere.center.clone().divideScalar(sphere.radius), 1);
  const { camera, light } = newRig(shown);
  light.castShadow = true;
  light.target.position.copy(shown.center);
  Object.assign(light.shadow, { radius: 2.5, normalBias: 0.007 }).mapSize.set(1024, 1024);
  Object.assign(light.shadow.camera, { near: 0.1, far: 100 });
  scene.add(model, light, light.target);
  scene.environmentIntensity = FILL;
  scene.background.setScalar(0.02);

  return {
    aspects: [ASPECT],
    solid: true,
    controls: started,
    exports: [
      {
        format: "glb",
        label: "Scene with camera and light (glTF)",
        make(values) {
          const rig = newRig(sphere);
          place(sphere, rig.camera, rig.light, values);
          return editedGlb(gltf, (json) => stageInto(json, rig.camera, rig.light));
        },
      },
      PICTURE_EXPORT,
    ],
    attach: (gl) => scenePainter(gl, scene, camera, (values) => place(shown, camera, light, values)),
  };
}
