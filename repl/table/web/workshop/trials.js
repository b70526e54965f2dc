// Trying the scenario: playing it, simulating it, and printing it. Each saves it first.

import { button, fill, html } from "../dom.js";
import { save, subject } from "./draft.js";
import { dialog, perform, showDialog } from "./notice.js";

const POLL_MS = 250;
/** What the last simulation was asked for. */
const terms = { games: 100, bot: "greedy" };
/** Counts the simulations, so that only the last is followed. */
let started = 0;

/**
 * Opens an address in a new tab, which must be made while the click still counts.
 * @param {() => Promise<string | undefined>} address
 */
async function inNewTab(address) {
  const tab = window.open("about:blank");
  const found = (await save()) && (await address());
  if (!found) tab?.close();
  else (tab ?? window).location.assign(new URL(found, location.href));
}

export function play() {
  return inNewTab(async () => {
    const reply = await perform({ do: "play", subject, manual_dice: false });
    return reply && `../${reply.link}/`;
  });
}

export function print() {
  return inNewTab(async () => `print/${[subject.pack, subject.stem].map(encodeURIComponent).join("/")}`);
}

function termsForm() {
  const games = html("input", { type: "number", min: 1, max: 100000, value: terms.games, required: true });
  const bots = ["greedy", "random", "search"].map((name) => html("option", { selected: name === terms.bot }, name));
  const bot = html("select", {}, bots);
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    Object.assign(terms, { games: Number(games.value), bot: bot.value });
    simulate();
  };
  const again = html("button", {}, "Run again");
  return html(
    "form",
    { class: "buttons", submit },
    html("label", {}, "Games ", games),
    html("label", {}, "Bot ", bot),
    again,
  );
}

export async function simulate() {
  const turn = ++started;
  if (!(await save()) || !(await perform({ do: "simulate", subject, ...terms }))) return;
  const [bar, count] = [html("progress", { max: terms.games, value: 0 }), html("span")];
  const stop = button("Stop", () => perform({ do: "stop" }));
  const outcome = html("div", { class: "outcome" }, html("div", { class: "buttons" }, bar, count, stop));
  showDialog("Simulation", termsForm(), outcome);
  while (turn === started) {
    const reply = await perform({ do: dialog.open ? "progress" : "stop" });
    if (turn !== started || reply?.played === undefined) return;
    [bar.value, count.textContent] = [reply.played, `${reply.played} of ${reply.games} games`];
    if (reply.failure) return fill(outcome, html("pre", { class: "trouble" }, reply.failure));
    if (reply.is_over) return fill(outcome, html("iframe", { src: "report", title: "The report" }));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
