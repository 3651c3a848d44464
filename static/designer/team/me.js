// Who is signed in.

import { api } from "../../api.js";

/**
 * @typedef {{currency: string, limit: number, spent: number}} Allowance
 * @typedef {{id: string, name: string, owner: boolean, has_password: boolean, allowances: Allowance[]}} Member
 */

/** As last fetched. A visitor with a read-only link is nobody. @type {Member} */
export let me = { id: "", name: "", owner: false, has_password: false, allowances: [] };

export const fetchMe = async () => (me = await api("GET", "/me"));

/** What a designer may still spend. @type {(member: Member, currency: string | null) => number} */
export function leftToSpend({ allowances }, currency) {
  const allowance = allowances.find((each) => each.currency === currency);
  return allowance ? Math.max(0, allowance.limit - allowance.spent) : 0;
}
