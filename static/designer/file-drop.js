import { droppedFiles } from "../setup/dropped-files.js";

/** Takes files dropped anywhere in the window, unless an element under the pointer has taken them. */
export class FileDrop {
  /** Whether files are being dragged over the window. */
  over = false;

  /**
   * @param {import("lit").ReactiveControllerHost} host Redrawn when `over` changes.
   * @param {(files: File[]) => void} take
   */
  constructor(host, take) {
    let depth = 0;
    /**
     * @param {"dragenter" | "dragleave" | "dragover" | "drop"} type
     * @param {(event: DragEvent) => void} listener
     * @param {boolean} [capture]
     */
    const on = (type, listener, capture) =>
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes("Files") && listener(event),
        capture,
      );
    /** @param {number} entered */
    const setDepth = (entered) => {
      depth = Math.max(0, entered);
      this.over = depth > 0;
      host.requestUpdate();
    };

    on("dragenter", () => setDepth(depth + 1), true);
    on("dragleave", () => setDepth(depth - 1), true);
    on("drop", () => setDepth(0), true);
    on("dragover", (event) => event.preventDefault());
    on("drop", async (event) => {
      if (event.defaultPrevented || !event.dataTransfer) return;
      event.preventDefault();
      take(await droppedFiles(event.dataTransfer));
    });
  }
}
