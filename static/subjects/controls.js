// Turns what a designer's file calls things into parameter names and labels.

/** The API's limit on a name or a label, in characters. */
const LONGEST = 100;

/**
 * @param {string} text
 * @param {number} [length]
 */
export const shortened = (text, length = LONGEST) => [...text].slice(0, length).join("").trim();

/**
 * "mouthSmile_L" becomes "Mouth smile L".
 * @param {string} name
 */
export function labelOf(name) {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[_.\s]+/g, " ")
    .trim()
    .replace(/\p{Lu}\p{Ll}+/gu, (word) => word.toLowerCase());
  return words ? words[0].toUpperCase() + words.slice(1) : name;
}

/**
 * The nearest name that the API accepts and that is not in `taken`.
 * @param {string} wanted
 * @param {{has(name: string): boolean}} taken
 */
export function freeName(wanted, taken) {
  const plain = wanted.replace(/[\p{Cc}\p{Cs}]/gu, "_").trim();
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? `_${copy}` : "";
    const name = shortened(plain, LONGEST - suffix.length) + suffix;
    if (name && !taken.has(name)) return name;
  }
}
