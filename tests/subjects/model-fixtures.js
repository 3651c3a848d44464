// Small models in each of the forms that glTF allows.

import { execFileSync } from "node:child_process";
import { Document, Format, Logger, NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";
import { BoxGeometry } from "three";
import { photo } from "../browser/support.js";
import { file } from "./support.js";

await MeshoptEncoder.ready;
const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.ERROR))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    "draco3d.encoder": await draco.createEncoderModule(),
    "meshopt.encoder": MeshoptEncoder,
  });

/**
 * A textured box and a plain one, side by side, in two buffers if `split`. Both have the target "Tall, thin",
 * at different indices, and the second node has weights of its own.
 */
export function boxes({ split = false, morphs = true, scale = 1 } = {}) {
  const document = new Document();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const texture = document
    .createTexture()
    .setImage(photo())
    .setMimeType("image/png")
    .setURI("textures/grès fin.png");
  const materials = [
    document.createMaterial("Painted").setBaseColorTexture(texture),
    document.createMaterial("Plain"),
  ];
  const shapes = { "Tall, thin": [-0.5, 1, 0], あ: [0.5, 0, 0] };
  let buffer;
  [["Tall, thin"], ["あ", "Tall, thin"]].forEach((names, i) => {
    if (split || !buffer) buffer = document.createBuffer().setURI(`box ${i}.bin`);
    const accessor = (array, type) =>
      document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
    const { attributes, index } = new BoxGeometry();
    const primitive = document
      .createPrimitive()
      .setIndices(accessor(index.array, "SCALAR"))
      .setAttribute("POSITION", accessor(attributes.position.array, "VEC3"))
      .setAttribute("NORMAL", accessor(attributes.normal.array, "VEC3"))
      .setAttribute("TEXCOORD_0", accessor(attributes.uv.array, "VEC2"))
      .setMaterial(materials[i].setMetallicFactor(0));
    for (const name of morphs ? names : []) {
      const moves = attributes.position.array.map((value, k) => value * shapes[name][k % 3]);
      primitive.addTarget(
        document.createPrimitiveTarget(name).setAttribute("POSITION", accessor(moves, "VEC3")),
      );
    }
    const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
    if (morphs && i === 1) node.setWeights([0.25, 0]);
    scene.addChild(node.setTranslation([1.5 * i * scale, 0, 0]).setScale([scale, scale, scale]));
  });
  return document;
}

/** Encodes the texture as "jpeg", "webp" or "avif" instead. */
export function withTextureAs(format, document) {
  const [texture] = document.getRoot().listTextures();
  const image = execFileSync("vips", ["pngload_source", "[descriptor=0]", `.${format}[Q=95]`], {
    input: photo(),
  });
  texture.setImage(image).setMimeType(`image/${format}`).setURI(`texture.${format}`);
  const extension = { webp: EXTTextureWebP, avif: EXTTextureAVIF }[format];
  if (extension) document.createExtension(extension).setRequired(true);
  return document;
}

export function withDraco(document) {
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return document;
}

export function withMeshopt(document) {
  document.createExtension(EXTMeshoptCompression).setRequired(true);
  return document;
}

export const asGlb = async (document) => Buffer.from(await io.writeBinary(document));

/** A .gltf file and the files that it names, as a picker gives them: without their folders. */
export async function asGltf(document, edit = () => {}) {
  const { json, resources } = await io.writeJSON(document, { format: Format.GLTF });
  for (const part of [...json.buffers, ...json.images]) if (part.uri) part.uri = encodeURI(part.uri);
  edit(json, resources);
  const others = Object.entries(resources).map(([path, bytes]) => file(path.split("/").at(-1), bytes));
  return [file("boxes.gltf", JSON.stringify(json)), ...others];
}

/** An `edit` for `asGltf` that embeds every file as a data URI. */
export function embed(json, resources) {
  for (const part of [...json.buffers, ...json.images]) {
    const data = Buffer.from(resources[decodeURI(part.uri)]).toString("base64");
    part.uri = `data:${part.mimeType ?? "application/octet-stream"};base64,${data}`;
  }
}
