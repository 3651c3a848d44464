import { reasonOf } from "../api.js";
import { LightElement } from "../element.js";
import { valuesOf } from "./dialogs.js";

/** An element that calls the API, and keeps the reason for the last failure in `error`. */
export class ActingElement extends LightElement {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = { error: { state: true } };

  #sending = false;

  constructor() {
    super();
    this.error = "";
  }

  /** Redraws once the action is over. @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.error = "";
    await action().catch((error) => (this.error = reasonOf(error)));
    this.requestUpdate();
  }

  /**
   * A form's submit handler. The form is cleared unless `run` fails.
   * @param {(values: Record<string, string>) => Promise<unknown>} run
   */
  submit(run) {
    return async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (this.#sending) return;
      const form = /** @type {HTMLFormElement} */ (event.target);
      this.#sending = true;
      await this.attempt(() => run(valuesOf(form)).then(() => form.reset()));
      this.#sending = false;
    };
  }
}
