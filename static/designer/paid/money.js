// The API counts money in minor units, of which every currency that it takes has a hundred.

import { html, nothing } from "../../vendor/lit.js";

const MINOR_UNITS = 100;

/** @type {(amount: number, currency: string | null) => string} */
export function money(amount, currency) {
  const major = amount / MINOR_UNITS;
  // Intl throws at anything but three letters, and the code comes from a platform.
  if (!currency || !/^[A-Z]{3}$/i.test(currency)) return major.toFixed(2);
  return major.toLocaleString("en", { style: "currency", currency });
}

/** @param {string} typed The value of a `moneyInput`. */
export const toMinorUnits = (typed) => Math.round(Number(typed) * MINOR_UNITS);

/** @type {(name: string, options: {value?: number, placeholder?: string, required?: boolean, least?: number}) => unknown} */
export const moneyInput = (name, { value, placeholder, required, least = 0.01 }) =>
  html`<input
    name=${name}
    type="number"
    min=${least}
    step="0.01"
    ?required=${required}
    value=${value ? (value / MINOR_UNITS).toFixed(2) : nothing}
    placeholder=${placeholder ?? nothing}
  />`;
