// Who can open this service's links, and how to let more people in.

import { html, nothing } from "../vendor/lit.js";
import { copyable } from "./widgets.js";

export const NETWORK = copyable(
  "For people on your network, restart with",
  "CROWDTUNE_LISTEN=0.0.0.0 make run",
);
export const TUNNEL = copyable(
  "For anyone, run a tunnel and restart with its address",
  "CROWDTUNE_PUBLIC_URL=https://… make run",
);

/** Follows a link that is meant for someone else. @param {import("../types.js").Service["reach"]} reach */
export const reachWarning = (reach) =>
  reach === "machine"
    ? html`<p class="notice warn">
          This link opens only on the computer that runs crowdtune. Let others in, and then make a new one.
        </p>
        <details class="folded">
          <summary>How to let others in</summary>
          <div class="stack">${NETWORK} ${TUNNEL}</div>
        </details>`
    : nothing;
