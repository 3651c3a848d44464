// Moves between the designer's pages without reloading. Whoever draws them listens for `popstate`.

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Handles a plain click on a link to another of the designer's pages.
 * @param {MouseEvent} event
 */
export function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.origin !== location.origin) return;
  if (!/^\/($|new$|settings$|team$|account$|studies\/)/.test(link.pathname)) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

/** @param {string} [page] */
export function setTitle(page) {
  document.title = page ? `${page} · crowdtune` : "crowdtune";
}
