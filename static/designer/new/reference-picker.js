import { fetchAsset, messageOf, upload } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { html } from "../../vendor/lit.js";
import { errorNotice, fileButton } from "../widgets.js";

/**
 * `<reference-picker>`: uploads the image that a design should resemble. Fires `reference` with `{id, url}`,
 * with `{pending: true}` meanwhile, and with `{}` when there is none.
 */
class ReferencePicker extends LightElement {
  static properties = { value: { state: true }, error: { state: true } };

  constructor() {
    super();
    /** @type {{id?: string, url?: string, pending?: boolean}} */
    this.value = {};
    this.error = "";
    this.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#upload(file);
    });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#set({});
  }

  /** @param {ReferencePicker["value"]} value */
  #set(value) {
    if (this.value.url) URL.revokeObjectURL(this.value.url);
    this.value = value;
    this.fire("reference", value);
  }

  /** @param {File} file */
  async #upload(file) {
    if (this.value.pending) return;
    this.error = "";
    this.#set({ pending: true });
    try {
      const { id, kind } = await upload(file);
      if (kind !== "image") throw new Error("a reference must be an image.");
      this.#set({ id, url: URL.createObjectURL(await fetchAsset(id)) });
    } catch (error) {
      this.error = `${file.name}: ${messageOf(error)}`;
      this.#set({});
    }
  }

  render() {
    const { url, pending } = this.value;
    const label = html`${pending ? html`<span class="spinner"></span>` : icon("plus")} Reference image`;
    const control = url
      ? html`<button
          type="button"
          class="quiet small"
          aria-label="Remove the reference image"
          @click=${() => this.#set({})}
        >
          <img src=${url} alt="" /> Reference ${icon("close")}
        </button>`
      : fileButton(
          label,
          { accept: "image/*,.heic,.heif", disabled: pending, look: "quiet small" },
          ([file]) => this.#upload(file),
        );
    return html`${control}${errorNotice(this.error)}`;
  }
}

customElements.define("reference-picker", ReferencePicker);
