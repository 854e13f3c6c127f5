// Signing in and out. It imports nothing, so that the link is traded while the rest loads.

const RETRY_AFTER = 1500;
/** The one failure that brings its reason. Any other may be a proxy's, and may pass. */
const LINK_SPENT = 410;

/**
 * Trades the link's secret for a cookie. Resolves to why the link was refused, or to "".
 * @param {string} link
 * @returns {Promise<string>}
 */
async function signIn(link) {
  history.replaceState(null, "", location.pathname);
  const request = { method: "POST", body: JSON.stringify({ link: link.slice(0, 200) }) };
  for (;;) {
    const response = await fetch("/session", request).catch(() => null);
    if (response?.ok) return "";
    if (response?.status === LINK_SPENT) return (await response.json()).text;
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

export const linkRefusal = location.hash ? signIn(location.hash.slice(1)) : Promise.resolve("");

export function signOut() {
  return fetch("/session", { method: "DELETE" });
}

// A new link to the same table changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
