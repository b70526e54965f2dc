// What the debugger's tools share.

import { html } from "../../dom.js";

/** @import { Cause, Sources, Span } from "../../types.js" */

/**
 * A field that acts on Enter.
 * @param {string} name
 * @param {string} placeholder
 * @param {(text: string) => unknown} submit
 */
export function field(name, placeholder, submit) {
  const made = html("input", {
    "aria-label": name,
    placeholder,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  made.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && submit(made.value.trim()));
  return made;
}

/**
 * Where a rule is written, and what is written there.
 * @param {Span | undefined} span
 * @param {Sources} sources
 * @param {boolean} open
 */
export function source(span, sources, open) {
  if (!span) return null;
  const place = `${span.file}:${span.line}`;
  const lines = sources[place]?.map((line, at) => html("span", { "data-line": span.line + at }, `${line}\n`));
  if (!lines) return html("small", { class: "source" }, place);
  return html("details", { class: "source", open }, html("summary", {}, place), html("pre", {}, lines));
}

/**
 * @param {Cause} cause
 * @returns {boolean}
 */
function leadsToAsked(cause) {
  return Boolean(cause.asked || cause.children?.some(leadsToAsked));
}

/**
 * Causes as a tree that folds. The way to the line that was asked about is open, with its nearest rule's source.
 * @param {Cause} cause
 * @param {Sources} sources
 * @param {number} depth
 * @returns {HTMLElement}
 */
export function tree(cause, sources, depth = 0) {
  const { children = [], effects = [] } = cause;
  const words = [
    html("span", { class: cause.asked && "asked" }, cause.text),
    effects.length > 0 && html("em", {}, ` → ${effects.join("; ")}`),
  ];
  const isNearest = (/** @type {Cause} */ own) =>
    Boolean(own.asked) || (!own.span && (own.children ?? []).some(isNearest));
  const rule = source(cause.span, sources, Boolean(cause.asked) || children.some(isNearest));
  if (children.length === 0) return html("div", { class: `cause leaf ${cause.kind}` }, words, rule);
  const below = children.map((child) => tree(child, sources, depth + 1));
  const open = depth < 3 || leadsToAsked(cause);
  return html("details", { class: `cause ${cause.kind}`, open }, html("summary", {}, words), rule, below);
}
