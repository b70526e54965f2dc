// A thing's fields and rules, as its author wrote them.

import { button, fill, html } from "../../dom.js";
import { askPrompt } from "../game.js";
import { field, source, tree } from "./parts.js";

/** @import { Cause, Sheet, Sources } from "../../types.js" */

/** @param {string} id */
function pick(id) {
  inspector.subject = id;
  inspector.refresh();
}

const sheetPage = html("div", { class: "scrolling" });
const named = field("Inspect", "Click a thing, or type its id", pick);

/**
 * @param {Sheet} sheet
 * @param {[string, string]} field
 */
function fieldRow(sheet, [name, value]) {
  const causes = html("div");
  const explain = async () => {
    const { result, error } = await askPrompt(`why ${sheet.id}.${name}`);
    fill(
      causes,
      causes.hasChildNodes()
        ? null
        : (result?.causes.map((/** @type {Cause} */ own) => tree(own, result.sources)) ?? error),
    );
  };
  const row = button([html("small", {}, name), html("span", {}, value)], explain, {
    class: "line field",
    title: "Why is it this?",
  });
  return html("div", {}, row, causes);
}

/**
 * @param {Sheet} sheet
 * @param {Sources} sources
 */
function drawSheet(sheet, sources) {
  const related = [sheet.at, ...sheet.contents].flatMap((id) => (id ? [button(id, () => pick(id.split(" ")[0]))] : []));
  const abilities = sheet.abilities.map(({ form, on, name, span }) =>
    html(
      "div",
      { class: "cause leaf" },
      [form, on, name && `(${name})`].filter(Boolean).join(" "),
      source(span, sources, false),
    ),
  );
  return [
    html("h3", {}, sheet.name, html("small", {}, ` ${sheet.id} · ${sheet.kind}`)),
    source(sheet.span, sources, false),
    ...sheet.fields.map((own) => fieldRow(sheet, own)),
    html("div", { class: "row" }, related),
    ...abilities,
  ];
}

export const inspector = {
  name: "Inspect",
  element: html("div", { class: "tool-page" }, named, sheetPage),
  subject: "game",
  pick,
  async refresh() {
    named.value = inspector.subject;
    const { result, error } = await askPrompt(`show ${inspector.subject || "game"}`);
    fill(sheetPage, result ? drawSheet(result.sheet, result.sources) : html("p", { class: "faint" }, error));
  },
};
