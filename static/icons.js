import { html } from "./vendor/lit.js";

/** Outlines on a 24 x 24 grid. */
const PATHS = {
  back: "M19 12H5M11 6l-6 6 6 6",
  check: "M4 12.5l5.5 5.5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  columns: "M3 5h18v14H3zM12 5v14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9.5 12a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0",
  key: "M3 16a5 5 0 1010 0 5 5 0 10-10 0M11.5 12.5L21 3M17 7l3 3",
  link: "M9 15l6-6M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  more: "M4 12a1 1 0 102 0 1 1 0 10-2 0M11 12a1 1 0 102 0 1 1 0 10-2 0M18 12a1 1 0 102 0 1 1 0 10-2 0",
  next: "M5 12h14M13 6l6 6-6 6",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  redo: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 000 11h3",
  refresh: "M20 4v5h-5M20 9a8.5 8.5 0 10.3 5",
  sliders: "M3 7h9M18 7h3M3 17h3M12 17h9M12 7a3 3 0 106 0 3 3 0 10-6 0M6 17a3 3 0 106 0 3 3 0 10-6 0",
  split: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3",
  unlock: "M5 11h14v10H5zM8 11V7a4 4 0 017.7-1.5",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
