/**
 * Gives null for text that is no address. Safari has URL.canParse only from 17, and URL.parse from 18.
 * @param {string} text
 * @param {string} [base]
 */
export function parseUrl(text, base) {
  try {
    return new URL(text, base);
  } catch {
    return null;
  }
}
