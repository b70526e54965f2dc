// The lobby: saved games, and the games and scenarios that can be started.

import { button, fill, html, inWords, part } from "../dom.js";
import { request } from "../server.js";
import { themeButton } from "../theme.js";
import { enter, showSetup, showTrouble } from "./setup.js";

/** @import { Game, Save, Scenario } from "../types.js" */

const FIRST_SAVES = 4;

/** @param {Game} game */
function titleOf(game) {
  return game.pack.description ?? inWords(game.pack.name);
}

/**
 * @param {Save} save
 * @param {Game[]} games
 */
function savedGame(save, games) {
  const game = games.find((own) => own.scenarios.some((scenario) => scenario.id === save.scenario));
  const name = game?.scenarios.find((scenario) => scenario.id === save.scenario)?.name ?? save.sitting.split(".")[0];
  const when = new Date(save.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const lines = [
    html("small", {}, game && titleOf(game)),
    html("strong", {}, name),
    html("small", {}, save.is_finished ? `Ended ${when}` : when),
  ];
  return button(lines, () => enter("resume", { sitting: save.sitting }), { class: "save" });
}

/**
 * @param {Save[]} saves
 * @param {Game[]} games
 * @param {number} count How many are listed.
 */
function showSaves(saves, games, count) {
  const inOrder = saves.toSorted((a, b) => Number(a.is_finished) - Number(b.is_finished));
  const hasMore = saves.length > count + 1;
  const listed = (hasMore ? inOrder.slice(0, count) : inOrder).map((save) => savedGame(save, games));
  const more = hasMore && button(`All ${saves.length} saved games`, () => showSaves(saves, games, Infinity));
  fill(part("saves"), saves.length > 0 && [html("h2", {}, "Go on with a game"), html("div", {}, listed, more)]);
}

/**
 * @param {Game[]} games
 * @param {Game} game
 * @param {Scenario} scenario
 */
function choose(games, game, scenario) {
  history.replaceState(null, "", `#${scenario.id}`);
  const focused = document.activeElement?.getAttribute("data-key");
  /** @param {Game} own */
  const box = (own) => {
    const [name, ...rest] = titleOf(own).split(": ");
    const count = `${own.scenarios.length} scenario${own.scenarios.length === 1 ? "" : "s"}`;
    const content = [html("strong", {}, name), html("span", {}, rest.join(": ")), html("small", {}, count)];
    const attributes = { class: "box", "data-key": own.pack.name, "aria-current": String(own === game) };
    const made = button(content, () => choose(games, own, own.scenarios[0]), attributes);
    made.style.setProperty("--hue", String((games.indexOf(own) * 67 + 150) % 360));
    return made;
  };
  /** @param {Scenario} own */
  const row = (own) =>
    button([own.name, own.is_campaign && html("small", {}, "campaign")], () => choose(games, game, own), {
      "data-key": own.id,
      "aria-current": String(own === scenario),
    });
  fill(part("games"), games.map(box));
  fill(part("scenarios"), game.scenarios.map(row));
  [...document.querySelectorAll("button")].find((own) => own.dataset.key === focused)?.focus();
  showSetup(scenario);
}

/**
 * The address may name a scenario, as `#ID`, or the one after it, as `#after/ID`.
 * @param {Game[]} games
 */
function chooseAtFirst(games) {
  const id = location.hash.replace(/^#(after\/)?/, "");
  const game = games.find((own) => own.scenarios.some((scenario) => scenario.id === id)) ?? games[0];
  const place =
    game.scenarios.findIndex((scenario) => scenario.id === id) + Number(location.hash.startsWith("#after/"));
  choose(games, game, game.scenarios[place] ?? game.scenarios[0]);
}

fill(part("tools"), themeButton());
/** @type {{ games: Game[], saves: Save[], error?: string }} */
const contents = await request("contents");
if (contents.error) {
  showTrouble(contents.error);
} else {
  showSaves(contents.saves, contents.games, FIRST_SAVES);
  chooseAtFirst(contents.games);
}
