// Reads, packs and writes glTF 2.0 files. Only the JSON is ever edited, so an export keeps the designer's
// compression, and the extensions that a library would have to understand or drop.

/** @typedef {{extensions?: Record<string, any>} & Record<string, any>} Part */

/**
 * The parts of a glTF document that subjects look at.
 * @typedef {object} Document
 * @property {{version?: string, minVersion?: string}} asset
 * @property {number} [scene]
 * @property {{nodes?: number[]}[]} [scenes]
 * @property {Part[]} [nodes]
 * @property {(Part & {primitives: Part[]})[]} [meshes]
 * @property {Part[]} [materials]
 * @property {Part[]} [cameras]
 * @property {Part[]} [buffers]
 * @property {Part[]} [bufferViews]
 * @property {Part[]} [images]
 * @property {string[]} [extensionsUsed]
 * @property {string[]} [extensionsRequired]
 * @property {Record<string, any>} [extensions]
 */

/** @typedef {{json: Document, binary?: Blob}} Gltf */

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const MESHOPT = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/** The first bytes of each format that a texture may have. */
const SIGNATURES = {
  png: /^.PNG/s,
  jpeg: /^ÿØ/,
  webp: /^RIFF.{4}WEBP/s,
  avif: /^.{4}ftypavi/s,
  ktx2: /^.KTX 20/s,
};

/** @param {number} length */
const paddingOf = (length) => -length & 3;

/** @param {unknown} uri */
export const isDataUri = (uri) => typeof uri === "string" && /^data:/i.test(uri);

/**
 * @param {ArrayBuffer} bytes
 * @returns {Document}
 */
function parseDocument(bytes) {
  let json;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`The model is not glTF: ${/** @type {Error} */ (error).message}`);
  }
  const { version, minVersion = "2.0" } = json?.asset ?? {};
  if (!/^2\.\d+$/.test(version) || minVersion !== "2.0") throw new Error("The model is not glTF 2.0.");
  return json;
}

/**
 * @param {ArrayBuffer} bytes A .glb or a .gltf file.
 * @returns {Gltf}
 */
export function readGltf(bytes) {
  const view = new DataView(bytes);
  if (bytes.byteLength < HEADER_BYTES || view.getUint32(0, true) !== MAGIC)
    return { json: parseDocument(bytes) };
  if (view.getUint32(4, true) !== 2) throw new Error("The model is not glTF 2.0.");
  const length = view.getUint32(8, true);
  const cutShort = new Error("The model's file is cut short or damaged. Export or copy it again.");
  if (length > bytes.byteLength) throw cutShort;
  /** @type {Map<number, ArrayBuffer>} Chunks of unknown types must be ignored. */
  const chunks = new Map();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
    const end = at + CHUNK_HEADER_BYTES + view.getUint32(at, true);
    if (end > length) throw cutShort;
    chunks.set(view.getUint32(at + 4, true), bytes.slice(at + CHUNK_HEADER_BYTES, end));
    at = end;
  }
  const [json, binary] = [chunks.get(JSON_CHUNK), chunks.get(BINARY_CHUNK)];
  if (!json) throw cutShort;
  return { json: parseDocument(json), binary: binary && new Blob([binary]) };
}

/** @param {Gltf} gltf */
export function writeGlb({ json, binary }) {
  /** @type {(type: number, data: Blob, fill: number) => BlobPart[]} */
  const chunk = (type, data, fill) => {
    const padding = new Uint8Array(paddingOf(data.size)).fill(fill);
    return [new Uint32Array([data.size + padding.length, type]), data, padding];
  };
  const body = new Blob([
    ...chunk(JSON_CHUNK, new Blob([JSON.stringify(json)]), 0x20),
    ...(binary?.size ? chunk(BINARY_CHUNK, binary, 0) : []),
  ]);
  return new Blob([new Uint32Array([MAGIC, 2, HEADER_BYTES + body.size]), body], {
    type: "model/gltf-binary",
  });
}

/**
 * A copy of a model, changed by `edit`, as a .glb file.
 * @param {Gltf} gltf
 * @param {(json: Document) => void} edit
 */
export function editedGlb({ json, binary }, edit) {
  const copy = structuredClone(json);
  edit(copy);
  return writeGlb({ json: copy, binary });
}

/**
 * @param {Document} json
 * @param {string[]} names
 */
export function declareExtensions(json, names) {
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...names])];
}

/**
 * A URI should be percent-encoded, but some exporters write a bare "%".
 * @param {string} uri
 */
function pathOf(uri) {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/**
 * @param {Blob} image
 * @param {string} name
 */
async function mediaTypeOf(image, name) {
  const start = String.fromCharCode(...new Uint8Array(await image.slice(0, 12).arrayBuffer()));
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!format) throw new Error(`The texture ${name} is not a PNG, JPEG, WebP or AVIF picture.`);
  return `image/${format}`;
}

/**
 * Moves every buffer and image into the one binary chunk of a GLB. Nothing is fetched: a URI that isn't data
 * names one of the designer's files.
 * @param {Gltf} gltf
 * @param {(path: string) => Blob | undefined} find
 * @returns {Promise<Gltf>}
 */
export async function packGltf({ json: original, binary }, find) {
  const json = structuredClone(original);
  const { buffers = [], bufferViews = [], images = [] } = json;
  const outside = [...buffers, ...images].filter(({ uri }) => uri !== undefined && !isDataUri(uri));
  const missing = new Set(outside.map(({ uri }) => pathOf(uri)).filter((path) => !find(path)));
  if (missing.size > 0) {
    const them = missing.size > 1 ? "those files" : "that file";
    throw new Error(
      `The model needs ${[...missing].join(", ")}. Add ${them}, or drop the model's whole folder.`,
    );
  }
  /** @type {(uri: string) => Promise<Blob | undefined>} */
  const read = async (uri) => (isDataUri(uri) ? (await fetch(uri)).blob() : find(pathOf(uri)));
  /** @type {(uri: string | undefined, otherwise: string) => string} */
  const nameOf = (uri, otherwise) => (uri && !isDataUri(uri) ? pathOf(uri) : otherwise);

  let packed = new Blob();
  const append = (/** @type {Blob} */ data) => {
    const byteOffset = packed.size;
    packed = new Blob([packed, data, new Uint8Array(paddingOf(data.size))]);
    return byteOffset;
  };

  // A buffer without data stands for what meshopt will decompress, and must stay apart, after the binary chunk.
  const placeholders = [];
  const places = [];
  for (const [i, buffer] of buffers.entries()) {
    const data = buffer.uri !== undefined ? await read(buffer.uri) : i === 0 ? binary : undefined;
    if (data && data.size < buffer.byteLength) {
      throw new Error(
        `${nameOf(buffer.uri, "The model's data")} has ${data.size} bytes, not ${buffer.byteLength}.`,
      );
    }
    places.push(
      data ? { buffer: 0, offset: append(data) } : { buffer: placeholders.push(buffer), offset: 0 },
    );
  }
  for (const view of bufferViews.flatMap((each) => [
    each,
    ...MESHOPT.flatMap((name) => each.extensions?.[name] ?? []),
  ])) {
    const place = places[view.buffer];
    if (!place) throw new Error(`The model refers to buffer ${view.buffer}, which it doesn't have.`);
    Object.assign(view, { buffer: place.buffer, byteOffset: place.offset + (view.byteOffset ?? 0) });
  }
  for (const [i, image] of images.entries()) {
    const data = image.uri !== undefined && (await read(image.uri));
    if (!data) continue;
    image.mimeType = await mediaTypeOf(data, nameOf(image.uri, `number ${i}`));
    image.bufferView = bufferViews.push({ buffer: 0, byteOffset: append(data), byteLength: data.size }) - 1;
    delete image.uri;
  }
  if (packed.size > 0)
    Object.assign(json, { bufferViews, buffers: [{ byteLength: packed.size }, ...placeholders] });
  return { json, binary: packed };
}
