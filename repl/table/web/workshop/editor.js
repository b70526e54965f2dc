// The editor as a whole: its top bar, its list of faults, and its keys.

import { button, capitalised, fill, html, part, prose } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { fit, keepInView, pan, zoom } from "../table/board/camera.js";
import { themeButton } from "../theme.js";
import { placesOfFault, showMap, showMarks } from "./canvas.js";
import { choices, choose, select } from "./choosing.js";
import { canStep, draft, followFile, isOfThisFile, isSaved, open, save, step, subject } from "./draft.js";
import { showForms, showLine, tabOf } from "./forms/tabs.js";
import { showToolbox, tools } from "./toolbox.js";
import { pointer } from "./tools/things.js";
import { paint, turnHeldTile } from "./tools/tiles.js";
import { play, print, simulate } from "./trials.js";

/** @import { Fault, Subject } from "./types.js" */

const undo = iconButton("undo", "Undo (Ctrl+Z)", () => step("undo"));
const redo = iconButton("redo", "Redo (Ctrl+Y)", () => step("redo"));
const saver = button("Save", () => save(), { title: "Ctrl+S", id: "save" });
const title = html("h1");

/** @type {Record<string, () => unknown>} */
const KEYS = {
  r: turnHeldTile,
  f: fit,
  escape: () => choose({ tool: pointer }),
  "+": () => zoom(1.25),
  "-": () => zoom(0.8),
  arrowleft: () => pan(80, 0),
  arrowright: () => pan(-80, 0),
  arrowup: () => pan(0, 80),
  arrowdown: () => pan(0, -80),
};

/** @param {Fault} fault */
function goTo(fault) {
  const { places, isEdge } = placesOfFault(fault);
  if (places.length > 0) {
    select(places[0].name, isEdge ? places[1].name : null);
    return keepInView([places[0].middle]);
  }
  const tab = tabOf({ ...fault, part: undefined });
  choose({ tab });
  if (tab === "Text" && fault.line && isOfThisFile(fault.file)) showLine(fault.line);
}

function showFaults() {
  /** @param {Fault} fault */
  const row = (fault) => {
    const place = isOfThisFile(fault.file)
      ? fault.line && `line ${fault.line}`
      : [fault.file, fault.line].filter(Boolean).join(":");
    return button(
      [icon("warning"), html("span", {}, prose(capitalised(fault.message))), html("small", {}, place)],
      () => goTo(fault),
    );
  };
  const isBlank = draft.document && !draft.scene && draft.faults.every((fault) => fault.key === "board" || !fault.key);
  const isNew = isBlank && Object.keys(draft.document?.board ?? {}).every((key) => key === "style" || key === "tops");
  const verdict = isNew
    ? "The map is empty. Paint a tile, or place a stock tile."
    : draft.faults.length === 0 && "No faults.";
  fill(part("faults"), verdict ? html("p", { class: isNew ? "faint" : "sound" }, verdict) : draft.faults.map(row));
}

/** @param {boolean} keepsForms */
function show(keepsForms) {
  fill(title, String(draft.document?.name ?? subject.stem), html("small", {}, `${subject.pack}/${subject.stem}`));
  document.title = `${isSaved() ? "" : "• "}${draft.document?.name ?? subject.stem} · Workshop`;
  [undo.disabled, redo.disabled] = [!canStep("undo"), !canStep("redo")];
  saver.textContent = isSaved() ? "Saved" : "Save";
  showMap();
  showMarks();
  showToolbox();
  showFaults();
  if (!keepsForms) showForms();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const [key, target] = [event.key.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
  const isTyping = target.closest("input, textarea, dialog");
  if (event.ctrlKey || event.metaKey) {
    if (key !== "s" && (isTyping || !["z", "y"].includes(key))) return;
    event.preventDefault();
    // What is being typed counts once its field is left.
    target.blur();
    if (key === "s") save();
    else step(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (!isTyping && !target.closest("select") && !event.altKey) {
    const tool = tools().find((own) => own.key === key);
    if (tool) choose({ tool });
    else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  }
}

/**
 * Gives whether the scenario could be opened.
 * @param {Subject} wanted
 */
export async function edit(wanted) {
  if (!(await open(wanted, show))) return false;
  fill(
    part("top"),
    iconButton("house", "All your scenarios", () => location.assign("workshop")),
    title,
    [undo, redo, saver, iconButton("printer", "Print the set-up sheet", print)],
    button("Simulate", simulate),
    button("Play from here", play, { class: "primary" }),
    themeButton(),
  );
  part("editor").hidden = false;
  choices.addEventListener("change", () => [showMarks, showToolbox, showForms].map((own) => own()));
  addEventListener("keydown", press);
  addEventListener("focus", followFile);
  show(true);
  fit();
  choose({ tool: draft.scene ? pointer : paint });
  return true;
}
