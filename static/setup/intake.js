// Makes a subject of the files that a designer brings, uploading what the server must hold.

import { messageOf, upload } from "../api.js";
import { shortened } from "../subjects/controls.js";
import { pathOf } from "./dropped-files.js";

/** @import { Subject } from "../types.js" */

const MODEL = /\.(glb|gltf)$/i;
const SHADER = /\.(fs|isf|frag|fsh|glsl|txt)$/i;
const VERTEX_SHADER = /\.(vs|vert)$/i;
const BUFFER = /\.bin$/i;
const OTHER_MODEL = /\.(blend|fbx|obj|stl|ply|dae|usd[acz]?|3ds|abc|c4d|max)$/i;
const OTHER_SHADER = /\.(wgsl|hlsl|fx|metal|osl|shader|gdshader|cginc)$/i;
const SHADER_CODE = /\bvoid\s+main(Image)?\s*\(/;
const MOST_PHOTOS = 25;
const MOST_SHADER_BYTES = 256 * 1024;

/** @param {File} file */
const stemOf = (file) => file.name.replace(/\.[^.]*$/, "") || file.name;

/**
 * The model or shader among some files. Text files come with many a model, so a model goes first.
 * @param {File[]} files
 */
function leadOf(files) {
  const leads = [MODEL, SHADER].map((type) => files.filter(({ name }) => type.test(name)));
  const [lead, second] = leads.find((found) => found.length > 0) ?? [];
  if (second) throw new Error(`A study has one subject: choose ${lead.name} or ${second.name}.`);
  return lead;
}

/**
 * Whether new files may complete those before them, as a model's textures or a shader's picture do, rather than
 * being a subject of their own.
 * @param {File[]} files
 * @param {File[]} before
 */
export function completes(files, before) {
  const has = (/** @type {File[]} */ list, /** @type {RegExp} */ type) =>
    list.some(({ name }) => type.test(name));
  if (has(files, MODEL) || has(files, SHADER) || has(files, OTHER_MODEL)) return false;
  return has(before, MODEL) || has(before, SHADER);
}

/**
 * What was pasted, as files: a copied picture, or a shader's code.
 * @param {DataTransfer | null} clipboard
 */
export function pastedFiles(clipboard) {
  const text = clipboard?.getData("text/plain") ?? "";
  return SHADER_CODE.test(text) ? [new File([text], "Pasted shader.glsl")] : [...(clipboard?.files ?? [])];
}

/**
 * @param {Blob} blob
 * @param {string} name For the error.
 */
async function store(blob, name) {
  const asset = await upload(blob).catch((error) => {
    throw new Error(`${name}: ${messageOf(error)}`);
  });
  return asset.id;
}

/** @type {WeakMap<File, string>} The pictures uploaded so far, so that adding one sends only that one. */
const stored = new WeakMap();

/**
 * One at a time, since the server decodes each as it arrives.
 * @param {File[]} files
 */
async function storePictures(files) {
  const ids = [];
  for (const file of files) {
    const id = stored.get(file) ?? (await store(file, file.name));
    stored.set(file, id);
    ids.push(id);
  }
  return ids;
}

/**
 * The file that a relative path means. A file picker hides folders, so the most closely matching tail wins, and
 * case is ignored as it is on the systems that most files come from.
 * @param {string} path
 * @param {File[]} files
 */
function findFile(path, files) {
  const tail = (/** @type {string} */ text) => text.normalize().toLowerCase().split(/[\\/]/).reverse();
  const wanted = tail(path);
  const closeness = files.map((file) => {
    const parts = tail(pathOf(file));
    const differs = wanted.findIndex((part, i) => part !== parts[i]);
    return differs < 0 ? wanted.length : differs;
  });
  const best = Math.max(0, ...closeness);
  const [file, twin] = files.filter((_, i) => best > 0 && closeness[i] === best);
  if (twin)
    throw new Error(`Two files could be ${path}. Drop the whole folder, so that they can be told apart.`);
  return /** @type {File | undefined} */ (file);
}

/**
 * @param {File} lead
 * @param {File[]} others
 * @returns {Promise<Subject>}
 */
async function takeModel(lead, others) {
  const { packGltf, readGltf, writeGlb } = await import("../subjects/model/container.js");
  const gltf = await packGltf(readGltf(await lead.arrayBuffer()), (path) => findFile(path, others));
  const { meshes = [], nodes = [], cameras } = gltf.json;
  const morphs = meshes.some((mesh) => mesh.primitives?.some((primitive) => primitive.targets?.length));
  const isScene = cameras?.length || nodes.filter((node) => node.mesh !== undefined).length > 3;
  return {
    kind: morphs ? "morph" : isScene ? "camera" : "material",
    asset: await store(writeGlb(gltf), lead.name),
  };
}

/**
 * @param {File} file
 */
async function shaderText(file) {
  if (file.size > MOST_SHADER_BYTES)
    throw new Error(`${file.name} is over the limit of 256 KB for a shader.`);
  const text = await file.text();
  if (text.includes("\0")) throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}

/**
 * @param {File} lead
 * @param {File[]} others
 * @returns {Promise<Subject>}
 */
async function takeShader(lead, others) {
  const { readShader } = await import("../subjects/shader/read.js");
  const source = await shaderText(lead);
  const vertex = others.findLast(({ name }) => VERTEX_SHADER.test(name));
  const { pictures } = readShader(source);
  const given = others.filter(({ name }) => !VERTEX_SHADER.test(name));
  const imports = pictures.flatMap(({ path }) => {
    const file = path && findFile(path, given);
    if (path && !file) throw new Error(`${lead.name} imports ${path}. Add that file.`);
    return file || [];
  });
  // The newest pictures win, so that adding one replaces the one before.
  const wanted = pictures.length - imports.length;
  const inputs = given.filter((file) => !imports.includes(file));
  if (wanted === 0 && inputs.length > 0) throw new Error(`${lead.name} has no input for ${inputs[0].name}.`);
  return {
    kind: "shader",
    source,
    ...(vertex && { vertex: await shaderText(vertex) }),
    ...(inputs.length > 0 && { images: await storePictures(inputs.slice(-wanted)) }),
    ...(imports.length > 0 && { imports: await storePictures(imports) }),
  };
}

/**
 * @param {File[]} files
 * @returns {Promise<Subject>}
 */
async function takePhotos(files) {
  const find = (/** @type {RegExp} */ type) => files.find(({ name }) => type.test(name))?.name;
  if (find(OTHER_MODEL))
    throw new Error(`${find(OTHER_MODEL)} is not glTF. Export the model as .glb, and drop that.`);
  if (find(OTHER_SHADER))
    throw new Error(
      `${find(OTHER_SHADER)} is not named as GLSL or ISF, the shaders that can be drawn. If it is one, name it .glsl.`,
    );
  if (find(BUFFER))
    throw new Error(`${find(BUFFER)} is part of a model. Drop it together with its .gltf file.`);
  if (find(VERTEX_SHADER)) throw new Error(`Drop ${find(VERTEX_SHADER)} together with its fragment shader.`);
  if (files.length > MOST_PHOTOS)
    throw new Error(`A set holds up to ${MOST_PHOTOS} photos, not ${files.length}.`);
  const [asset, ...more] = await storePictures(files);
  return { kind: "photo", asset, ...(more.length > 0 && { more }) };
}

/**
 * @param {File[]} files At least one.
 * @returns {Promise<import("./draft.js").Source>}
 */
export async function takeFiles(files) {
  const lead = leadOf(files);
  const others = files.filter((file) => file !== lead);
  const subject = await (!lead
    ? takePhotos(files)
    : MODEL.test(lead.name)
      ? takeModel(lead, others)
      : takeShader(lead, others));
  const rest = !lead && files.length > 1 ? ` and ${files.length - 1} more` : "";
  return { subject, files, name: shortened(stemOf(lead ?? files[0]) + rest) };
}
