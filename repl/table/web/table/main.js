// The table: draws each snapshot, and hands keys to the parts that they are for.

import { button, fill, html, part } from "../dom.js";
import { iconButton, usePictures } from "../icons.js";
import { themeButton } from "../theme.js";
import { showAsking } from "./asking.js";
import { playBeats, skipBeats } from "./beats.js";
import { lookAtAction, showBoard } from "./board/board.js";
import { fit, pan, zoom } from "./board/camera.js";
import { focusChoice, showChoices, showHint } from "./choices.js";
import { listen } from "./connection.js";
import { refreshDebugger, toggleDebugger } from "./debugger/drawer.js";
import { showEnding } from "./ending.js";
import { game, input, setGame } from "./game.js";
import { showLog } from "./log.js";
import { showNotices } from "./notices.js";
import { showDecider, showPanels } from "./panels.js";
import { openPlayers, refreshPlayers } from "./players.js";
import { closePopup } from "./popup.js";
import "./pointing.js";

/** @import { News } from "../types.js" */

const undo = iconButton("undo", "Undo (U)", () => input({ do: "undo" }));
const redo = iconButton("redo", "Redo (R)", () => input({ do: "redo" }));
const hint = iconButton("bulb", "Hint (H)", showHint);
const players = iconButton("crowd", "Players, bots and links (P)", openPlayers);
const debug = iconButton("bug", "Debugger (D)", toggleDebugger);
const home = iconButton("house", "Lobby", () => location.assign(`../${game.host?.lobby}/`));

/** @type {Record<string, () => unknown>} */
const KEYS = {
  u: () => undo.click(),
  r: () => redo.click(),
  h: () => hint.click(),
  p: openPlayers,
  d: toggleDebugger,
  f: fit,
  "+": () => zoom(1.25),
  "-": () => zoom(0.8),
  ArrowLeft: () => pan(80, 0),
  ArrowRight: () => pan(-80, 0),
  ArrowUp: () => pan(0, 80),
  ArrowDown: () => pan(0, -80),
  c: () => part("choices").querySelector("button")?.focus(),
};

/**
 * On a phone, one part at a time is under the board.
 * @param {string} name
 */
function showTab(name) {
  document.body.dataset.tab = name;
  /** @param {string} own */
  const tab = (own) => button(own, () => showTab(own), { "aria-current": String(own === name) });
  fill(part("tabs"), ["Choices", "Panels", "Log"].map(tab));
}

/** @param {News} news */
function draw({ snapshot, beats, drawn }) {
  const hasMoved = game?.at !== snapshot.at || beats.length > 0;
  const hadFocus = document.activeElement?.closest("#choices, #popup, #board");
  const lastOption = document.activeElement?.getAttribute("data-option");
  if (hasMoved) skipBeats();
  if (hasMoved) closePopup();
  setGame(snapshot);
  usePictures(game.pictures);
  document.title = `${game.title} · Rulekeeper`;
  const own = game.seats.filter((seat) => seat.is_viewer).map((seat) => seat.name);
  const role = game.role === "watcher" ? "Watching" : !game.host?.may_edit && `You: ${own.join(", ")}`;
  fill(part("title"), role && html("span", { class: "role" }, role), game.title);
  document.body.classList.toggle("boardless", !game.scene);
  [undo.disabled, redo.disabled, hint.disabled, home.hidden] = [
    !game.can_undo,
    !game.can_redo,
    !game.decision,
    !game.host,
  ];
  showAsking();
  showLog();
  showChoices();
  showPanels();
  showBoard(beats);
  if (hasMoved) playBeats(beats, drawn);
  showEnding();
  showNotices(game);
  refreshPlayers();
  refreshDebugger();
  // These measure the page, so they wait until all of it has been changed.
  showDecider();
  lookAtAction();
  if (hadFocus) focusChoice(lastOption);
  document.body.dataset.at = game.at;
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  const isInList = event.target instanceof Element && event.target.closest("section, aside, #popup");
  if (event.key === "Escape") skipBeats();
  if (!game || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-9]$/.test(event.key)) {
    const list = part("popup").classList.contains("held") ? part("popup") : part("choices");
    list.querySelectorAll("button")[Number(event.key) - 1]?.click();
  } else if (Object.hasOwn(KEYS, event.key) && !(event.key.startsWith("Arrow") && isInList)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});

home.hidden = true;
fill(part("home"), home);
fill(part("tools"), undo, redo, hint, players, debug, themeButton());
showTab("Choices");
listen(draw);
