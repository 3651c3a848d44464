// Helpers for GLSL text. None of them moves a line, so the compiler's line numbers stay the designer's.

/**
 * Replaces all but the line breaks by spaces.
 * @param {string} text
 */
export const blank = (text) => text.replace(/[^\r\n]/g, " ");

/** @param {string} source */
export const withoutComments = (source) => source.replace(/\/\/[^\r\n]*|\/\*[^]*?\*\//g, blank);

/**
 * @param {string} source
 * @param {number} offset
 */
export const lineAt = (source, offset) => source.slice(0, offset).split(/\r\n?|\n/).length;

/** @param {string} name */
export const isIdentifier = (name) => /^[A-Za-z_]\w*$/.test(name);
