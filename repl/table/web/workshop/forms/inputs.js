// One input for one value. Each writes its change into the scenario as soon as it is made.

import { html, inWords } from "../../dom.js";
import { sampleOf } from "../board.js";
import { change, draft } from "../draft.js";
import { setAt, valueAt } from "../values.js";

/** @import { Path, Schema } from "../types.js" */

/** @typedef {{ value: string, name: string, group?: string }} Pick */

/** @param {Path} path */
export function current(path) {
  return valueAt(draft.document, path);
}

/**
 * @param {Path} path
 * @param {unknown} value
 */
function write(path, value) {
  // Emptying an item takes it out of its list, whose other items then have other paths.
  const isGone = value === undefined && typeof path.at(-1) === "number";
  change((values) => setAt(values, path, value), !isGone);
}

/** @param {Path} path */
function named(path) {
  return {
    "data-path": path.join("/"),
    "aria-label": inWords(String(path.findLast((key) => typeof key === "string"))),
  };
}

/**
 * What a string can be, if that is known.
 * @param {Schema} schema
 * @returns {Pick[] | undefined}
 */
export function picksOf(schema) {
  if (schema.anyOf) {
    const parts = schema.anyOf.map(picksOf);
    return parts.includes(undefined) ? undefined : parts.flat();
  }
  if (schema["x-names"] === "tile") {
    return (draft.scene?.tiles ?? [])
      .map((tile) => ({ value: tile.id, name: `${tile.id} ${tile.name}` }))
      .sort((a, b) => a.value.localeCompare(b.value));
  }
  if (schema["x-names"] === "edge") {
    return [...(draft.scene?.doors ?? []), ...(draft.scene?.roads ?? [])].map(({ own }) => ({
      value: own.id,
      name: own.id,
    }));
  }
  const words = schema.enum ?? schema.examples ?? ("const" in schema ? [schema.const] : undefined);
  return words?.map((/** @type {string} */ value) => {
    const sample = schema.examples && sampleOf(value);
    return { value, name: sample?.name ?? inWords(value), group: sample?.kind };
  });
}

/**
 * @param {string} blank What stands for no pick.
 * @param {Pick[]} picks
 * @param {(value: string) => unknown} pick
 * @param {Record<string, string>} attributes
 */
export function menu(blank, picks, pick, attributes = {}) {
  const groups = [...Map.groupBy(picks, (own) => own.group)];
  const options = groups.flatMap(([group, own]) => {
    const made = own.map(({ value, name }) => html("option", { value }, name));
    return /** @type {HTMLElement[]} */ (
      group && groups.length > 1 ? [html("optgroup", { label: inWords(group) }, made)] : made
    );
  });
  /** @type {() => unknown} */
  const picked = () => pick(select.value);
  const select = html(
    "select",
    { change: picked, "aria-label": blank, ...attributes },
    html("option", { value: "" }, blank),
    options,
  );
  return select;
}

/**
 * @param {Path} path
 * @param {Schema} schema
 * @param {Pick[]} picks
 */
export function picker(path, schema, picks) {
  const value = current(path);
  const isKnown = value === undefined || picks.some((own) => own.value === value);
  const all = isKnown ? picks : [{ value: String(value), name: String(value) }, ...picks];
  const select = menu(
    schema.default ? `(${schema.default})` : "–",
    all,
    (own) => write(path, own || undefined),
    named(path),
  );
  select.value = String(value ?? "");
  return select;
}

/**
 * @param {Path} path
 * @param {Schema} schema
 */
export function checkbox(path, schema) {
  /** @type {() => void} */
  const toggled = () => write(path, box.checked === Boolean(schema.default) ? undefined : box.checked);
  const box = html("input", {
    type: "checkbox",
    checked: Boolean(current(path) ?? schema.default),
    change: toggled,
    ...named(path),
  });
  return box;
}

/**
 * @param {Path} path
 * @param {Schema} schema
 */
export function line(path, schema) {
  const isNumber = schema.type === "integer" || schema.type === "number";
  /** @type {() => void} */
  const typed = () => write(path, input.value === "" ? undefined : isNumber ? Number(input.value) : input.value);
  const attributes = { change: typed, placeholder: schema.default, ...named(path) };
  const number = isNumber && { type: "number", min: schema.minimum, step: schema.type === "number" ? "any" : 1 };
  const input =
    path.at(-1) === "text" ? html("textarea", { rows: 4, ...attributes }) : html("input", { ...attributes, ...number });
  input.value = String(current(path) ?? "");
  return input;
}

/**
 * For a value whose schema says too little to make a form from.
 * @param {Path} path
 */
export function anything(path) {
  const typed = () => {
    try {
      write(path, input.value.trim() ? JSON.parse(input.value) : undefined);
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity('Write it as JSON, such as "ann", [1, 2] or { "charge": 3 }.');
      input.reportValidity();
    }
  };
  const input = html("input", { change: typed, placeholder: "as JSON", ...named(path) });
  input.value = JSON.stringify(current(path)) ?? "";
  return input;
}
