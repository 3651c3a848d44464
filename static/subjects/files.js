// Reads the files that subjects are made of.

/**
 * Fetches a file that the service itself ships.
 * @param {string} path Relative to /static/.
 */
export async function fetchStatic(path) {
  const response = await fetch(`/static/${path}`).catch(() => null);
  if (!response?.ok) throw new Error(`${path} could not be loaded. Check the connection and try again.`);
  return response;
}

/**
 * Decodes a picture. Unlike a bitmap, an image element lets the browser drop its pixels when memory is short,
 * which matters for a set of photos on a phone.
 * @param {Blob} blob
 * @returns {Promise<HTMLImageElement>}
 */
export function decodeImage(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("This browser could not decode a picture."));
  }).finally(() => URL.revokeObjectURL(image.src));
}
