import { LightElement } from "../element.js";
import { html } from "../vendor/lit.js";
import { samples } from "./samples.js";

/** `<sample-gallery>` shows the samples, and fires `pick` with the id of the one chosen. */
class SampleGallery extends LightElement {
  render() {
    return samples.map(
      ({ id, label, about, thumbnail }) => html`
        <button type="button" class="sample" data-sample=${id} @click=${() => this.fire("pick", id)}>
          <img src=${thumbnail} alt="" width="480" height="360" loading="lazy" />
          <span class="sample-label">${label}</span>
          <span class="hint">${about}</span>
        </button>
      `,
    );
  }
}

customElements.define("sample-gallery", SampleGallery);
