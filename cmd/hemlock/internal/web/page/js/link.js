// Keeps a view's state in the URL, as #/view?key=value, so that a link shares it.

/** @param {string} hash */
export function readLink(hash) {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { view, params: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {string[][] | Record<string, string>} params
 */
export function linkTo(view, params) {
  const query = new URLSearchParams(params).toString().replaceAll("%2C", ",").replaceAll("%40", "@");
  return `#/${view}${query && "?"}${query}`;
}

/**
 * Rewrites the URL without adding to the browser's history, and points the view's tab at it.
 * @param {string} view
 * @param {string[][] | Record<string, string>} params
 */
export function saveLink(view, params) {
  const hash = linkTo(view, params);
  document.querySelector(`nav a[href^="#/${view}"]`)?.setAttribute("href", hash);
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
