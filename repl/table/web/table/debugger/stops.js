// Breakpoints and watches.

import { fill, html } from "../../dom.js";
import { iconButton } from "../../icons.js";
import { game, order } from "../game.js";
import { field } from "./parts.js";

/**
 * @param {"break" | "watch"} command
 * @param {string} title
 * @param {string} example
 */
function section(command, title, example) {
  /** @param {string} rest */
  const send = (rest) => order({ do: "line", line: `/${command} ${rest}` });
  const list = html("div");
  const added = field(title, example, async (text) => {
    if ((await send(text)).ok) added.value = "";
  });
  /** @type {(text: string, at: number) => HTMLElement} */
  const row = (text, at) =>
    html(
      "div",
      { class: "row" },
      html("code", {}, text),
      iconButton("cross", `Remove ${text}`, () => send(`off ${at + 1}`)),
    );
  return {
    element: html("div", { class: "stops" }, html("h3", {}, title), added, list),
    show: (/** @type {string[]} */ items) => fill(list, items.map(row)),
  };
}

const breakpoints = section("break", "Stop before an event", "EVENT, or EVENT if LUA, where `e` is the event");
const watches = section("watch", "Stop when a value changes", "A Lua expression");

export const stops = {
  name: "Breaks",
  element: html("div", { class: "tool-page" }, breakpoints.element, watches.element),
  refresh() {
    breakpoints.show(game.host?.breakpoints ?? []);
    watches.show(game.host?.watches ?? []);
  },
};
