// Requests. Every address is relative to the page's own, which holds its secret.

/**
 * A failure comes back as `{ ok: false, error }`, as the server's own refusals do.
 * @param {string} address
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<any>}
 */
export async function request(address, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    return await (await fetch(address, body && post)).json();
  } catch {
    return { ok: false, error: "the server cannot be reached" };
  }
}
