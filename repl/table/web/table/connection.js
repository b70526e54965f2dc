// Hearing the server's snapshots, and coming back when it has gone.

import { showConnection } from "./notices.js";

/** @import { News } from "../types.js" */

const RETRY_MS = 1000;

/** Why there are no events. An `EventSource` does not tell. */
async function trouble() {
  try {
    const response = await fetch("events");
    if (!response.ok) return (await response.json()).error;
    await response.body?.cancel();
    return null;
  } catch {
    return "The server cannot be reached. The table comes back by itself when it can.";
  }
}

/** @param {(news: News) => void} hear */
export function listen(hear) {
  /** @type {EventSource | undefined} */
  let events;
  let isClosed = false;
  const connect = () => {
    events?.close();
    // A browser allows few connections to one server, so a page that is out of sight holds none.
    if (document.hidden || isClosed) return;
    const own = new EventSource("events");
    events = own;
    let isFirst = true;
    own.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      isClosed = Boolean(news.closed);
      showConnection(isClosed ? "The host has closed this game. Reload the page to open it again." : null);
      if (isClosed) own.close();
      else hear(isFirst ? { ...news, beats: [] } : news);
      isFirst = false;
    };
    own.onerror = async () => {
      own.close();
      const why = await trouble();
      if (events !== own) return;
      showConnection(why);
      setTimeout(connect, RETRY_MS);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
