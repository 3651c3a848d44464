// What the three-dimensional subjects share: the surroundings, the framing and the renderer.

import * as THREE from "../../vendor/three.js";
import { fetchStatic } from "../files.js";

/** @import { Box3, DirectionalLight, Mesh, Object3D, PerspectiveCamera, Scene, Sphere, Vector3 } from "three" */
/** @import { Frame, Painter } from "../types.js" */

/** Neutral, so that it doesn't tint a judgement of colour. */
const BACKDROP = 0x5c5c5c;
const PORTRAIT_FOV = 24;
/** Degrees around the vertical from a glTF model's front, for each choice of a subject's `view`. */
const VIEWS = /** @type {Record<string, number>} */ ({ angled: 18, front: 0, side: 90, back: 180 });

export const PICTURE_EXPORT = { format: "png", label: "Picture (PNG)" };

/** An empty scene under the environment map. */
export async function newScene() {
  const bytes = await (await fetchStatic("samples/environment.exr")).arrayBuffer();
  const environment = new THREE.EXRLoader().createDataTexture(bytes);
  environment.mapping = THREE.EquirectangularReflectionMapping;
  return Object.assign(new THREE.Scene(), { environment, background: new THREE.Color(BACKDROP) });
}

/**
 * Takes a model's own lights out: exporters disagree on their units by a factor of hundreds.
 * @param {Object3D} root
 */
export function dropLights(root) {
  for (const light of root.getObjectsByProperty("isLight", true)) light.layers.disableAll();
}

/**
 * The sphere around a box.
 * @param {Box3} box
 */
export function sphereAround(box) {
  const sphere = box.getBoundingSphere(new THREE.Sphere());
  if (!(sphere.radius > 0 && sphere.radius < Infinity)) throw new Error("The model has no size.");
  return sphere;
}

/**
 * A point on an orbit. Azimuth 0 is in front (+Z) and 90 is toward +X.
 * @param {Sphere} around
 * @param {number} azimuth Degrees.
 * @param {number} elevation Degrees.
 * @param {number} distance Radii of the sphere.
 */
export function orbit({ center, radius }, azimuth, elevation, distance) {
  const { degToRad } = THREE.MathUtils;
  return new THREE.Vector3()
    .setFromSphericalCoords(distance * radius, degToRad(90 - elevation), degToRad(azimuth))
    .add(center);
}

/**
 * The inverse of `orbit`.
 * @param {Sphere} around
 * @param {Vector3} point
 */
export function orbitOf({ center, radius }, point) {
  const { radToDeg } = THREE.MathUtils;
  const place = new THREE.Spherical().setFromVector3(point.clone().sub(center));
  return {
    azimuth: radToDeg(place.theta),
    elevation: 90 - radToDeg(place.phi),
    distance: place.radius / radius,
  };
}

/**
 * Points that mark out a mesh in the world: its vertices as they are posed, or the ends of its instances' box.
 * @param {Mesh} mesh
 */
export function outlineOf(mesh) {
  if ("isInstancedMesh" in mesh) {
    const { min, max } = new THREE.Box3().setFromObject(mesh);
    return [min, max];
  }
  return Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
    mesh.getVertexPosition(vertex, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld),
  );
}

/**
 * Sets a camera looking at some points from just far enough to hold them, with a key light to its left.
 * @param {Scene} scene
 * @param {Vector3[]} points
 * @param {{view: string, elevation: number, keyElevation: number, aspect: number, margin: number}} framing
 */
export function portrait(scene, points, { view, elevation, keyElevation, aspect, margin }) {
  const box = new THREE.Box3().setFromPoints(points);
  const sphere = sphereAround(box);
  const camera = new THREE.PerspectiveCamera(PORTRAIT_FOV, aspect, sphere.radius / 10, sphere.radius * 100);
  camera.position.copy(orbit(sphere, VIEWS[view], elevation, 1));
  camera.lookAt(sphere.center);
  camera.updateMatrixWorld();
  const slope = Math.tan(THREE.MathUtils.degToRad(PORTRAIT_FOV / 2)) / margin;
  const seen = new THREE.Vector3();
  const retreat = points.reduce((most, point) => {
    const { x, y, z } = seen.copy(point).applyMatrix4(camera.matrixWorldInverse);
    return Math.max(most, z + Math.max(Math.abs(y), Math.abs(x) / aspect) / slope);
  }, sphere.radius / 2);
  camera.translateZ(retreat);

  const key = new THREE.DirectionalLight(0xffffff, 1.5);
  key.position.copy(orbit(sphere, VIEWS[view] - 40, keyElevation, 3));
  key.target.position.copy(sphere.center);
  scene.add(key, key.target);
  return { camera, key, box, sphere };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Scene} scene
 * @param {PerspectiveCamera} camera
 * @param {(values: Frame["values"]) => void} pose Sets the scene to a design.
 * @returns {Painter}
 */
export function scenePainter(gl, scene, camera, pose) {
  const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  // A shadow that is drawn only once must be drawn again in a new context.
  for (const light of /** @type {DirectionalLight[]} */ (scene.getObjectsByProperty("isLight", true))) {
    if (light.shadow) light.shadow.needsUpdate = true;
  }
  return {
    paint({ values, width, height }) {
      pose(values);
      if (gl.canvas.width !== width || gl.canvas.height !== height) renderer.setSize(width, height, false);
      renderer.render(scene, camera);
    },
    dispose: () => renderer.dispose(),
  };
}
