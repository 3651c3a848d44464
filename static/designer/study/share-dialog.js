import { api, messageOf } from "../../api.js";
import "../../copy-field.js";
import { list } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { encode } from "../../vendor/uqr.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { showDialog } from "../dialogs.js";
import { NETWORK, TUNNEL } from "../reach.js";
import { joinLink, pathOf } from "../studies.js";
import { showSharing } from "../team/study-sharing.js";
import { copyable, errorNotice } from "../widgets.js";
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
 * @param {Study} study On a platform where the designer posts the link.
 * @param {string} link
 * @param {Service["reach"]} reach
 */
function posting({ crowd, simulated }, link, reach) {
  const unreachable = html`<p class="notice warn">
      This link doesn't open on the internet, so the platform's workers can't use it yet.
    </p>
    ${TUNNEL}`;
  const fake = html`<p class="notice warn">To try it, paste the link into the fakes' page.</p>`;
  return html`<p>${PLATFORMS[crowd.platform].posting}</p>
    ${copyable("Link to post", link)}
    ${crowd.completion_code ? copyable("Completion code", crowd.completion_code) : nothing}
    ${simulated ? fake : reach === "public" ? nothing : unreachable}`;
}

/** @type {typeof posting} */
function invitation(study, link, reach) {
  const { who, tone, widen } = REACH[reach];
  return html`<div class="invitation">
      ${qrCode(link)}
      <div class="stack">
        <p class=${tone}>${who}</p>
        <p><a href=${link} target="_blank" rel="noopener">Open it yourself</a></p>
      </div>
    </div>
    <copy-field label="Link for workers" .value=${link}></copy-field>
    ${widen}
    <embed-options .study=${study} .link=${link}></embed-options>`;
}

/** @param {Study} study */
function audienceHint(study) {
  const names = study.audience?.questions.map(({ name }) => name) ?? [];
  if (names.length === 0) return nothing;
  return html`<p class="hint">
    To sort people by ${list(names)} without asking them, give each segment
    <a href="${pathOf(study)}/insights">its own link, from Insights</a>.
  </p>`;
}

/** @param {Study} study */
function titleOf({ crowd: { platform } }) {
  if (platform === "link") return "Invite people";
  return platform === "generic" ? "Post it on your platform" : `Post it on ${PLATFORMS[platform].label}`;
}

/**
 * Shows a study's join link, which can be closed or replaced there.
 * @param {Study} study
 * @param {Service} service
 */
export function share(study, service) {
  /** @param {"close" | "open" | "replace"} action */
  const change = (action) => () =>
    api("POST", `${pathOf(study)}/join-link/${action}`).then(
      (changed) => {
        study = changed;
        update(
          content(
            action === "replace"
              ? html`<p class="notice good" role="status">
                  This is the new link. The old one no longer works.
                </p>`
              : nothing,
          ),
        );
      },
      (error) => update(content(errorNotice(messageOf(error)))),
    );

  /** @param {unknown} outcome */
  function content(outcome) {
    const closed = html`<p class="notice warn" role="status">
      The link is closed, so nobody new can join. Those who have joined can finish.
    </p>`;
    const draw = study.crowd.platform === "link" ? invitation : posting;
    return html`<div class="stack">
      ${outcome}
      ${study.join_closed ? closed : [draw(study, joinLink(study, service), service.reach), audienceHint(study)]}
      <details class="folded" ?open=${study.join_closed}>
        <summary>Close or replace the link</summary>
        <div class="stack">
          <p class="hint">
            Closing keeps new workers out until you open it again. Replacing ends this link for good.
          </p>
          <div class="row">
            <button class="small" @click=${change(study.join_closed ? "open" : "close")}>
              ${study.join_closed ? "Let workers in again" : "Stop new workers"}
            </button>
            <button class="small danger" @click=${change("replace")}>Replace the link</button>
          </div>
        </div>
      </details>
      <p class="row spread hint ruled">
        Only want to show someone the results?
        <button class="small" @click=${() => (dialog.close(), showSharing(study))}>Who can see it…</button>
      </p>
    </div>`;
  }

  const { dialog, update } = showDialog(titleOf(study), content(nothing), "share");
}
