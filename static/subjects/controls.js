// Turns what a designer's file calls things into parameter names and labels.

const NAME_BYTES = 60;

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
 * A name that the API and a CSV header can carry, and that is not in `taken`.
 * @param {string} wanted
 * @param {{has(name: string): boolean}} taken
 */
export function freeName(wanted, taken) {
  const letters = [...wanted.replace(/[\p{C},"]/gu, "_").trim()];
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? `_${copy}` : "";
    while (new TextEncoder().encode(letters.join("") + suffix).length > NAME_BYTES) letters.pop();
    const name = letters.join("").trim() + suffix;
    if (name && !taken.has(name)) return name;
  }
}
