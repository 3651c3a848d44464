/** Array.prototype.with, which Debian 12's Node lacks. */
export const changed = (values, index, value) => values.map((old, i) => (i === index ? value : old));
