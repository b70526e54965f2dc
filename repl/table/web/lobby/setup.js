// The form that starts a scenario: its party, expansions, options and seed.

import { button, capitalised, classes, fill, html, inWords, part, prose } from "../dom.js";
import { icon, inkOf } from "../icons.js";
import { request } from "../server.js";

/** @import { Card, Scenario, SetupChoices, SetupOption } from "../types.js" */

/**
 * @typedef {object} Form What has been changed. The rest is left to the scenario.
 * @property {string[]} [packs]
 * @property {string[]} [party]
 * @property {Map<string, string>} options
 * @property {string} seed
 * @property {boolean} manualDice
 */

/** The address names a scenario, as it does at the end of a game. */
const WAS_SENT_HERE = location.hash !== "";
/** Counts the requests for choices, so that only the last is shown. */
let asked = 0;

/** @param {string | null} words */
export function showTrouble(words) {
  part("trouble").hidden = !words;
  part("trouble").textContent = words;
}

/**
 * Opens a table, and goes to it.
 * @param {"start" | "resume"} address
 * @param {object} body
 */
export async function enter(address, body) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  const { link, error } = await request(address, body);
  document.body.ariaBusy = null;
  showTrouble(error);
  if (link) location.assign(`../${link}/`);
}

/**
 * @param {string} name
 * @param {string | null} about
 * @param {HTMLElement} control
 */
function setting(name, about, control) {
  return html(
    "label",
    { class: "setting" },
    control,
    html("span", {}, html("strong", {}, name), html("small", {}, prose(about))),
  );
}

/**
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} set
 */
function checkbox(checked, set) {
  return html("input", { type: "checkbox", checked, change: (event) => set(event.target.checked) });
}

/**
 * @param {SetupOption} option
 * @param {Form} form
 */
function optionSetting(option, form) {
  const usual = typeof option.usual === "object" ? Object.values(option.usual ?? {}).join(",") : String(option.usual);
  const value = form.options.get(option.id) ?? usual;
  /** @param {unknown} now */
  const set = (now) =>
    String(now) === usual ? form.options.delete(option.id) : form.options.set(option.id, String(now));
  /** @param {any} event */
  const change = (event) => set(event.target.value);
  if (typeof option.usual === "boolean") return setting(option.name, option.doc, checkbox(value === "true", set));
  if (option.words.length === 0) {
    const type = typeof option.usual === "number" ? "number" : "text";
    return setting(option.name, option.doc, html("input", { type, value, change }));
  }
  const words = [...new Set([usual, ...option.words])];
  const items = words.map((word) => html("option", { value: word, selected: word === value }, inWords(word) || "None"));
  return setting(option.name, option.doc, html("select", { change }, items));
}

/**
 * @param {SetupChoices} choices
 * @param {Form} form
 */
function partyPicker(choices, form) {
  const [least, most] = choices.party_sizes;
  const party = () => form.party ?? choices.party;
  const showOrder = () => {
    for (const [at, made] of buttons.entries()) {
      const seat = party().indexOf(choices.candidates[at].id) + 1;
      made.ariaPressed = String(seat > 0);
      made.dataset.seat = String(seat);
    }
  };
  /** @param {Card} card */
  const candidate = (card) => {
    const toggle = () => {
      const others = party().filter((id) => id !== card.id);
      form.party = party().includes(card.id) ? others : [...others, card.id].slice(-most);
      showOrder();
    };
    const words = html("span", {}, html("strong", {}, card.name), html("small", {}, prose(card.text)));
    return button([icon(card.icon) ?? icon("person"), words], toggle, { class: classes("candidate", inkOf(card)) });
  };
  const buttons = choices.candidates.map(candidate);
  showOrder();
  const upTo = Math.min(most, choices.candidates.length);
  const size = least >= upTo ? least : `${least} to ${upTo}`;
  return html("fieldset", {}, html("legend", {}, `Party: pick ${size}, in seating order`), buttons);
}

/**
 * @param {Scenario} scenario
 * @param {SetupChoices} choices
 * @param {Form} form
 */
function expansionPicker(scenario, choices, form) {
  const chosen = choices.expansions.filter((own) => own.is_chosen).map((own) => own.pack.name);
  const rows = choices.expansions.map(({ pack, is_chosen }) => {
    /** @param {boolean} on */
    const set = (on) => {
      const packs = on ? [...chosen, pack.name] : chosen.filter((name) => name !== pack.name);
      showSetup(scenario, { ...form, packs, party: undefined, options: new Map() });
    };
    const name = pack.description?.split(": ")[1] ?? pack.description ?? pack.name;
    return setting(capitalised(name), pack.name, checkbox(is_chosen, set));
  });
  return html("fieldset", {}, html("legend", {}, "Expansions"), rows);
}

/**
 * @param {Scenario} scenario
 * @param {Form} form
 * @returns {Promise<void>}
 */
export async function showSetup(scenario, form = { options: new Map(), seed: "", manualDice: false }) {
  const turn = ++asked;
  part("setup").inert = true;
  /** @type {SetupChoices & { error?: string }} */
  const choices = await request("choices", { scenario: scenario.id, packs: form.packs });
  if (turn !== asked) return;
  part("setup").inert = false;
  showTrouble(choices.error ?? null);
  if (choices.error) {
    return fill(
      part("setup"),
      button("Try with no expansions", () => showSetup(scenario, { ...form, packs: [] })),
    );
  }
  const start = () => {
    const { packs, party, seed } = form;
    enter("start", {
      scenario: scenario.id,
      packs,
      party,
      seed,
      options: [...form.options],
      manual_dice: form.manualDice,
    });
  };
  /** @param {any} event */
  const setSeed = (event) => (form.seed = event.target.value);
  const isFirst = !part("setup").hasChildNodes();
  const seed = html("input", {
    name: "seed",
    inputmode: "numeric",
    placeholder: "random",
    value: form.seed,
    input: setSeed,
  });
  const dice = checkbox(form.manualDice, (on) => (form.manualDice = on));
  fill(
    part("setup"),
    html("header", {}, html("h3", {}, scenario.name), button("Start", start, { class: "primary" })),
    html("p", {}, prose(scenario.brief)),
    scenario.is_stand_in && html("p", { class: "faint" }, "A stand-in: what the rulebook does not print is invented."),
    choices.candidates.length > 0 && partyPicker(choices, form),
    choices.expansions.length > 0 && expansionPicker(scenario, choices, form),
    html(
      "fieldset",
      {},
      html("legend", {}, "Options"),
      choices.options.map((option) => optionSetting(option, form)),
      setting("Real dice", "You are asked what was rolled and drawn on a real table.", dice),
      setting("Seed", "Decides every roll and shuffle.", seed),
    ),
  );
  if (isFirst && WAS_SENT_HERE) part("setup").firstElementChild?.scrollIntoView({ block: "center" });
}
