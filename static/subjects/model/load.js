// Turns a glTF file into three.js objects.

import { messageOf } from "../../api.js";
import { DRACOLoader, GLTFLoader, LoadingManager, MeshoptDecoder } from "../../vendor/three.js";
import { isDataUri, packGltf, readGltf } from "./container.js";

/** @import { Mesh, Object3D } from "three" */
/** @import { Gltf } from "./container.js" */

/** The extensions that a model may require. The specification forbids drawing one that requires any other. */
const UNDERSTOOD =
  /^(KHR_(draco_mesh_compression|mesh_quantization|lights_punctual|texture_transform)|(KHR|EXT)_meshopt_compression|EXT_(texture_(webp|avif)|mesh_gpu_instancing)|KHR_materials_(?!pbrSpecularGlossiness)\w+)$/;

/**
 * Reads a model that holds all its own data.
 * @param {Blob | Response} file
 * @returns {Promise<Gltf>}
 */
export async function readModel(file) {
  const gltf = readGltf(await file.arrayBuffer());
  const { buffers = [], images = [], extensionsRequired = [] } = gltf.json;
  const outside = [...buffers, ...images].find(({ uri }) => uri !== undefined && !isDataUri(uri));
  if (outside) throw new Error(`The model refers to ${outside.uri}, which is outside its file.`);
  const unknown = extensionsRequired.find((name) => !UNDERSTOOD.test(name));
  if (unknown === "KHR_texture_basisu") {
    throw new Error(
      "The model's textures are KTX2, which is not supported. Export them as PNG, JPEG or WebP.",
    );
  }
  if (unknown) throw new Error(`The model requires ${unknown}, which is not supported. Export it without.`);
  return packGltf(gltf, () => undefined);
}

/**
 * @param {Object3D} root
 * @returns {Mesh[]}
 */
export const meshesOf = (root) => /** @type {Mesh[]} */ (root.getObjectsByProperty("isMesh", true));

/**
 * Builds the default scene of a .glb file.
 * @param {Blob} glb
 */
export async function buildModel(glb) {
  const manager = new LoadingManager();
  // Only the blobs that the loader itself makes of textures may be fetched, whatever the file says.
  manager.setURLModifier((url) => (url.startsWith(`blob:${location.origin}/`) ? url : "data:,"));
  let texturesWhole = true;
  manager.onError = () => (texturesWhole = false);
  const draco = new DRACOLoader().setDecoderPath("/static/samples/draco/").setWorkerLimit(2);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const model = await loader
    .parseAsync(await glb.arrayBuffer(), "")
    .catch((error) => {
      throw new Error(`The model could not be read: ${error?.error ?? messageOf(error)}`);
    })
    .finally(() => draco.dispose());
  if (!texturesWhole) throw new Error("One of the model's textures is damaged.");
  if (!model.scene || meshesOf(model.scene).length === 0) throw new Error("The model's scene has no meshes.");
  model.scene.updateMatrixWorld(true);
  return model;
}
