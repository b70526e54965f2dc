// The author's packs and their scenarios, and starting new ones.

import { fill, html, part, prose } from "../dom.js";
import { themeButton } from "../theme.js";
import { perform } from "./notice.js";

/** @import { OwnPack, Shelf } from "./types.js" */

/** @type {Record<string, object>} */
const BOARDS = {
  "An empty map of squares": { style: "squares" },
  "An empty map of hexes with flat tops": { style: "hexes" },
  "An empty map of hexes with pointed tops": { style: "hexes", tops: "pointed" },
  "An empty map of areas": { style: "areas" },
};

/**
 * @param {string} pack
 * @param {string} stem
 */
function addressOf(pack, stem) {
  return `workshop?${new URLSearchParams({ pack, stem })}`;
}

/**
 * @param {string} verb
 * @param {Record<string, HTMLElement>} inputs By their labels.
 * @param {() => unknown} act
 */
function form(verb, inputs, act) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    act();
  };
  const labels = Object.entries(inputs).map(([words, input]) => html("label", {}, html("small", {}, words), input));
  return html("form", { submit }, labels, html("button", { class: "primary" }, verb));
}

/**
 * @param {Shelf} shelf
 * @param {string | null} usual
 */
function rulesetPicker({ rulesets }, usual) {
  const options = rulesets.map(({ name, description }) =>
    html("option", { value: name, selected: name === usual }, `${description?.split(":")[0] ?? name} (${name})`),
  );
  return html(
    "select",
    { name: "ruleset", required: true },
    !usual && html("option", { value: "" }, "Choose…"),
    options,
  );
}

/**
 * @param {OwnPack} pack
 * @param {Shelf} shelf
 */
function newScenario(pack, shelf) {
  const [name, ruleset] = [html("input", { name: "scenario", required: true }), rulesetPicker(shelf, pack.ruleset)];
  const start = html("select", { name: "start" });
  const offer = () => {
    const copies = shelf.originals.filter((own) => own.ruleset === ruleset.value);
    const options = copies.map((own) => html("option", { value: own.id }, `A copy of ${own.name} (${own.id})`));
    fill(
      start,
      Object.keys(BOARDS).map((words) => html("option", {}, words)),
      options,
    );
  };
  ruleset.addEventListener("change", offer);
  offer();
  return form("New scenario", { Name: name, Rules: ruleset, "Start from": start }, async () => {
    const from = start.value in BOARDS ? { board: BOARDS[start.value] } : { board: {}, copy_of: start.value };
    const reply = await perform({
      do: "new_scenario",
      pack: pack.name,
      name: name.value,
      ruleset: ruleset.value,
      ...from,
    });
    if (reply) location.assign(addressOf(pack.name, reply.stem));
  });
}

/**
 * @param {OwnPack} pack
 * @param {Shelf} shelf
 */
function packSection(pack, shelf) {
  const cards = html("a", { href: `print/${encodeURIComponent(pack.name)}`, target: "_blank" }, "Print its cards");
  const scenarios = pack.scenarios.map((own) => html("a", { href: addressOf(pack.name, own.stem) }, own.name));
  return html(
    "section",
    { "data-pack": pack.name },
    html("header", {}, html("h2", {}, pack.name), html("small", {}, pack.folder), cards),
    html("div", { class: "scenarios" }, scenarios),
    newScenario(pack, shelf),
  );
}

export async function showShelf() {
  /** @type {Shelf | undefined} */
  const shelf = await perform({ do: "list" });
  if (!shelf) return;
  const [name, ruleset] = [html("input", { name: "pack", required: true }), rulesetPicker(shelf, null)];
  const add = async () => (await perform({ do: "new_pack", name: name.value, ruleset: ruleset.value })) && showShelf();
  const about = `A pack is a folder of your own scenarios and cards. A new one is made in \`${shelf.folder}\`.`;
  fill(
    part("shelf"),
    html("header", {}, html("h1", {}, "Workshop"), html("a", { href: "." }, "Lobby"), themeButton()),
    shelf.faults.map((fault) => html("pre", { class: "trouble" }, fault)),
    shelf.packs.map((pack) => packSection(pack, shelf)),
    html(
      "section",
      {},
      html("h2", {}, "A new pack"),
      html("p", {}, prose(about)),
      form("New pack", { Name: name, For: ruleset }, add),
    ),
  );
  part("shelf").hidden = false;
}
