import { html } from "../../vendor/lit.js";
import { ask, showDialog } from "../dialogs.js";
import { moneyInput, toMinorUnits } from "./money.js";
import { buy } from "./quote-dialog.js";

/** @import { Study } from "../../types.js" */

/**
 * @param {Study} study
 * @param {string[]} workers Their ids on the platform.
 * @param {string} whom What to call them.
 */
export const payBonus = (study, workers, whom) =>
  ask({
    title: `Bonus for ${whom}`,
    fields: html`<label class="field">
      ${workers.length > 1 ? "Amount for each" : "Amount"} ${moneyInput("amount", { required: true })}
      <span class="hint">In your account's currency, such as 0.50.</span>
    </label>`,
    confirm: "See the price",
    async run({ amount }) {
      if (!(await buy(study, { bonus: toMinorUnits(amount), workers }))) return false;
      // Nothing else changes at once, which would invite paying again.
      showDialog(
        "Bonus confirmed",
        html`<p>It is on its way. The ledger on the Overview tab shows when it is done.</p>`,
      );
    },
  });
