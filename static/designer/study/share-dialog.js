import "../../copy-field.js";
import { html, nothing } from "../../vendor/lit.js";
import { encode } from "../../vendor/uqr.js";
import { showDialog } from "../dialogs.js";

/** @import { Service, Study } from "../../types.js" */

/** @param {string} text */
function qrCode(text) {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code of the link">
    <path d=${squares.join("")}></path>
  </svg>`;
}

const TUNNEL = html`<div class="field">
  For anyone, run a tunnel and restart with its address
  <copy-field label="Command for a tunnel" value="CROWDTUNE_PUBLIC_URL=https://… make run"></copy-field>
</div>`;

/** What to know about a link, by who can reach the server. */
const REACH = {
  machine: html`<p class="notice warn">
      <strong>This link opens only on the computer that runs crowdtune.</strong> To let other people in,
      restart it in one of these two ways. Your study will carry on.
    </p>
    <div class="field">
      For people on your network
      <copy-field label="Command for your network" value="CROWDTUNE_LISTEN=0.0.0.0 make run"></copy-field>
    </div>
    ${TUNNEL}`,
  network: html`<p class="notice">This link opens only for people on the same network, such as your Wi-Fi.</p>
    ${TUNNEL}`,
  public: nothing,
};

/**
 * @param {Study} study
 * @param {Service} service
 */
export function share(study, { base_url, reach }) {
  const link = `${base_url}/join/${study.join_token}`;
  showDialog(
    "Invite people",
    html`<div class="stack">
      <div class="invitation">
        ${qrCode(link)}
        <div class="stack">
          <p>Anyone who has this link can answer, on a phone or a computer, without an account.</p>
          <p><a href=${link} target="_blank" rel="noopener">Open it yourself</a></p>
        </div>
      </div>
      <copy-field label="Link for workers" .value=${link}></copy-field>
      ${REACH[reach]}
    </div>`,
    "share",
  );
}
