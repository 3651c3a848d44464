import "../../copy-field.js";
import { html, nothing } from "../../vendor/lit.js";
import { encode } from "../../vendor/uqr.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { showDialog } from "../dialogs.js";
import "./embed-options.js";

/** @import { Service, Study } from "../../types.js" */

/** @param {string} text */
function qrCode(text) {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code of the link">
    <path d=${squares.join("")}></path>
  </svg>`;
}

/** @type {(label: string, text: string) => unknown} */
const copyable = (label, text) =>
  html`<div class="field">${label}<copy-field label=${label} value=${text}></copy-field></div>`;

const NETWORK = copyable("For people on your network, restart with", "CROWDTUNE_LISTEN=0.0.0.0 make run");
const TUNNEL = copyable(
  "For anyone, run a tunnel and restart with its address",
  "CROWDTUNE_PUBLIC_URL=https://… make run",
);

/** Who can open a link, and how to let more people in, by who can reach the server. */
const REACH = {
  machine: {
    who: "This link opens only on the computer that runs crowdtune. To let others in, restart it as shown below. Your study will carry on.",
    tone: "notice warn",
    widen: [NETWORK, TUNNEL],
  },
  network: {
    who: "Anyone on the same network, such as your Wi-Fi, can answer with this link. It won't open elsewhere.",
    tone: "",
    widen: [TUNNEL],
  },
  public: {
    who: "Anyone who has this link can answer, on a phone or a computer, without an account.",
    tone: "",
    widen: [],
  },
};

/**
 * @param {Study} study On a platform where the owner posts the link.
 * @param {string} link
 * @param {Service["reach"]} reach
 */
function post({ crowd, simulated }, link, reach) {
  const { label, posting } = PLATFORMS[crowd.platform];
  const unreachable = html`<p class="notice warn">
      This link doesn't open on the internet, so the platform's workers can't use it yet.
    </p>
    ${TUNNEL}`;
  const fake = html`<p class="notice warn">To try it, paste the link into the fakes' page.</p>`;
  showDialog(
    crowd.platform === "generic" ? "Post it on your platform" : `Post it on ${label}`,
    html`<div class="stack">
      <p>${posting}</p>
      ${copyable("Link to post", link + crowd.entry_query)}
      ${crowd.completion_code ? copyable("Completion code", crowd.completion_code) : nothing}
      ${simulated ? fake : reach === "public" ? nothing : unreachable}
    </div>`,
    "share",
  );
}

/**
 * @param {Study} study
 * @param {Service} service
 */
export function share(study, { base_url, reach }) {
  const link = `${base_url}/join/${study.join_token}`;
  if (study.crowd.platform !== "link") return post(study, link, reach);
  const { who, tone, widen } = REACH[reach];
  showDialog(
    "Invite people",
    html`<div class="stack">
      <div class="invitation">
        ${qrCode(link)}
        <div class="stack">
          <p class=${tone}>${who}</p>
          <p><a href=${link} target="_blank" rel="noopener">Open it yourself</a></p>
        </div>
      </div>
      <copy-field label="Link for workers" .value=${link}></copy-field>
      ${widen}
      <embed-options .study=${study} .link=${link}></embed-options>
    </div>`,
    "share",
  );
}
