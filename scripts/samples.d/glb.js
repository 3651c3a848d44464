// Writes generated parts as a .glb file.

import { Document, Logger, NodeIO } from "@gltf-transform/core";
import { Color } from "three";

const SEMANTICS = {
  position: "POSITION",
  normal: "NORMAL",
  uv: "TEXCOORD_0",
  tangent: "TANGENT",
  color: "COLOR_0",
};

/**
 * Each part is `{name, geometry, material, targets?}`: an indexed three.js geometry; a material
 * `{name, colour?, roughness, metallic?, emissive?}` with colours in sRGB; and morph targets
 * `{name, position, normal?}` as arrays of differences.
 */
export function encodeGlb(parts) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const accessor = (array, size) =>
    document
      .createAccessor()
      .setType(size === 1 ? "SCALAR" : `VEC${size}`)
      .setArray(array)
      .setBuffer(buffer);
  // Most targets move few vertices.
  const differences = (array) =>
    accessor(array, 3).setSparse(array.filter(Boolean).length < 0.7 * array.length);

  const materials = new Map();
  for (const { material } of parts) {
    if (materials.has(material)) continue;
    const { name, colour = 0xffffff, roughness, metallic = 0, emissive = 0 } = material;
    const made = document
      .createMaterial(name)
      .setBaseColorFactor([...new Color(colour), 1])
      .setEmissiveFactor([...new Color(emissive)])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic);
    materials.set(material, made);
  }

  for (const { name, geometry, material, targets = [] } of parts) {
    const primitive = document.createPrimitive().setMaterial(materials.get(material));
    primitive.setIndices(accessor(geometry.index.array, 1));
    for (const [key, { array, itemSize }] of Object.entries(geometry.attributes)) {
      primitive.setAttribute(SEMANTICS[key], accessor(array, itemSize));
    }
    for (const { name, position, normal } of targets) {
      const target = document.createPrimitiveTarget(name).setAttribute("POSITION", differences(position));
      primitive.addTarget(normal ? target.setAttribute("NORMAL", differences(normal)) : target);
    }
    const mesh = document.createMesh(name).addPrimitive(primitive);
    scene.addChild(document.createNode(name).setMesh(mesh.setWeights(targets.map(() => 0))));
  }
  return new NodeIO().setLogger(new Logger(Logger.Verbosity.ERROR)).writeBinary(document);
}
