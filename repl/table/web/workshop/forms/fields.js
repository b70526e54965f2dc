// Forms that are made from a schema: tables, lists, and the input that suits each value.

import { button, html, inWords, prose } from "../../dom.js";
import { iconButton } from "../../icons.js";
import { choose } from "../choosing.js";
import { change } from "../draft.js";
import { marker } from "../tools/things.js";
import { addAt, listAt, removeAt, setAt, valueAt } from "../values.js";
import { anything, checkbox, current, line, menu, picker, picksOf } from "./inputs.js";

/** @import { Path, Schema } from "../types.js" */

/** @type {Set<string>} The paths whose "More" is open. */
const opened = new Set();

/**
 * @param {Path} path
 * @param {string} what
 */
export function remover(path, what) {
  return iconButton("cross", `Remove ${what}`, () => change((values) => removeAt(values, path)));
}

/**
 * What a new value starts as.
 * @param {Schema} schema
 * @returns {unknown}
 */
function initial(schema) {
  const first = picksOf(schema)?.[0]?.value;
  if (first !== undefined) return first;
  if (schema.anyOf) return initial(schema.anyOf[0]);
  if (schema.type === "array") return (schema.allOf?.[0].items ?? []).map(() => initial(schema.items));
  return { boolean: true, integer: 1, number: 1, string: "" }[String(schema.type)] ?? {};
}

/**
 * @param {Path} path
 * @param {boolean} isList
 */
function cells(path, isList) {
  const mark = button("Mark on the map", () => choose({ tool: marker(path, isList) }), { "data-path": path.join("/") });
  return html("div", { class: "inline" }, html("span", {}, [current(path) ?? []].flat().join(", ")), mark);
}

/**
 * A small table on one line, which shows only the fields that it has.
 * @param {Path} path
 * @param {Schema} schema
 */
function compact(path, schema) {
  const [set, all] = [Object.keys(current(path) ?? {}), /** @type {Record<string, Schema>} */ (schema.properties)];
  const entries = set.map((key) =>
    html(
      "span",
      { class: "entry", title: all[key]?.description },
      html("small", {}, inWords(key)),
      control([...path, key], all[key] ?? {}),
      remover([...path, key], key),
    ),
  );
  const left = Object.keys(all).filter((key) => !set.includes(key));
  /** @param {string} key */
  const add = (key) => change((values) => setAt(values, [...path, key], initial(all[key])));
  const picks = left.map((value) => ({ value, name: inWords(value) }));
  return html(
    "div",
    { class: "inline" },
    entries,
    left.length > 0 &&
      menu(set.length > 0 ? "+" : "Nothing", picks, add, { class: "adder", "data-adds": path.join("/") }),
  );
}

/**
 * @param {Path} path
 * @param {Schema} schema
 */
function list(path, schema) {
  const items = listAt(current(path), []).map((_, at) =>
    html("div", { class: "item" }, control([...path, at], schema.items), remover([...path, at], "this one")),
  );
  /** @param {unknown} item */
  const add = (item) => change((values) => addAt(values, path, item));
  const [picks, attributes] = [picksOf(schema.items), { "data-adds": path.join("/") }];
  return html(
    "div",
    { class: "list" },
    items,
    picks ? menu("Add…", picks, add, attributes) : button("Add", () => add(initial(schema.items)), attributes),
  );
}

/**
 * A value that may be a list of several, or one alone.
 * @param {Path} path
 * @param {Schema} schema Of one.
 */
function oneOrMore(path, schema) {
  /** @param {(items: unknown[]) => unknown[]} next */
  const become = (next) =>
    change((values) => {
      const items = next([valueAt(values, path)].flat());
      setAt(values, path, items.length === 1 ? items[0] : items);
    });
  const more = button("and…", () => become((items) => [...items, initial(schema)]), {
    class: "more",
    "data-more": path.join("/"),
  });
  const several = listAt(current(path), []).map((_, at) => {
    const remove = iconButton("cross", "Remove this one", () => become((items) => items.toSpliced(at, 1)));
    return html("div", { class: "item" }, control([...path, at], schema), remove);
  });
  return html(
    "div",
    { class: "several" },
    Array.isArray(current(path)) ? html("div", {}, several) : control(path, schema),
    more,
  );
}

/**
 * A list with one item for each of its titles.
 * @param {Path} path
 * @param {Schema} schema
 */
function rows(path, schema) {
  if (!Array.isArray(current(path))) {
    return button("Add it", () => change((values) => setAt(values, path, initial(schema))), {
      "data-adds": path.join("/"),
    });
  }
  const made = schema.allOf[0].items.map((/** @type {Schema} */ { title }, /** @type {number} */ at) =>
    html(
      "div",
      { class: "titled" },
      html("strong", {}, title),
      at < current(path).length
        ? control([...path, at], schema.items)
        : button("Add", () => change((values) => addAt(values, path, initial(schema.items)))),
    ),
  );
  return html(
    "div",
    { class: "rows" },
    made,
    button("Remove it", () => change((values) => removeAt(values, path))),
  );
}

/**
 * @param {Path} path
 * @param {Schema} schema
 * @returns {HTMLElement}
 */
export function control(path, schema) {
  const picks = picksOf(schema);
  if ((schema.items ?? schema)["x-names"] === "cell") return cells(path, schema.type === "array");
  if (picks) return picker(path, schema, picks);
  if (schema.anyOf) {
    const [one, other] = schema.anyOf;
    if (JSON.stringify(other?.items) === JSON.stringify(one)) return oneOrMore(path, one);
    const type = Array.isArray(current(path)) ? "array" : typeof current(path);
    return control(path, {
      ...schema,
      anyOf: undefined,
      ...(schema.anyOf.find((/** @type {Schema} */ own) => own.type === type) ?? one),
    });
  }
  if (schema.type === "array") return schema.allOf ? rows(path, schema) : list(path, schema);
  if (schema.properties) return compact(path, schema);
  if (schema.type === "boolean") return checkbox(path, schema);
  return ["string", "integer", "number"].includes(schema.type) ? line(path, schema) : anything(path);
}

/**
 * @param {Path} path
 * @param {Schema} schema
 */
export function field(path, schema) {
  const name = html("span", { class: "name" }, inWords(String(path.at(-1))));
  const doc = schema.description && html("small", {}, prose(schema.description));
  const made = control(path, schema);
  return html(
    made.matches("input, select, textarea") ? "label" : "div",
    { class: schema.allOf ? "field wide" : "field" },
    name,
    made,
    doc,
  );
}

/**
 * The fields of a table. Those that every entity has come last, and are folded away unless they are set.
 * @param {Path} path
 * @param {Schema} schema
 * @param {string[]} omitted
 */
export function fields(path, schema, omitted = []) {
  const all = Object.entries(/** @type {Record<string, Schema>} */ (schema.properties ?? {})).filter(
    ([key]) => !omitted.includes(key),
  );
  const rank = (/** @type {[string, Schema]} */ [key, own]) => {
    const isRare = own["x-common"] || (own.type?.includes("array") && own.type.includes("object"));
    if (key === "name" || (key === "text" && path.length === 0) || (key === "facing" && path[0] === "pieces")) return 0;
    if (own.description?.startsWith("A goal")) return 1;
    return isRare && current([...path, key]) === undefined ? 3 : 2;
  };
  const [first, goals, usual, rare] = [0, 1, 2, 3].map((wanted) =>
    all.filter((own) => rank(own) === wanted).map(([key, own]) => field([...path, key], own)),
  );
  const toggle = () => (more.open ? opened.add(path.join("/")) : opened.delete(path.join("/")));
  const more = html("details", { open: opened.has(path.join("/")), toggle }, html("summary", {}, "More"), rare);
  return [...first, ...goals, ...usual, ...(rare.length > 0 ? [more] : [])];
}
