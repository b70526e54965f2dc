// The scenario that is being edited: its text, the changes to it, undo, and saving.

import { button, html } from "../dom.js";
import { dialog, perform, say, showDialog } from "./notice.js";

/** @import { Draft, Subject, Values } from "./types.js" */

/** @type {Draft} */
export let draft;
/** @type {Subject} */
export let subject;
/** The file as it was opened or last saved. */
const saved = { file: "", text: "", version: "" };
/** @type {Record<"undo" | "redo", string[]>} */
const history = { undo: [], redo: [] };
/** @type {Promise<unknown>} Each change waits for those before it, and so sees what they did. */
let queue = Promise.resolve();
let waiting = 0;
/** @type {(keepsForms: boolean) => void} */
let show;

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  document.body.ariaBusy = String(++waiting > 0);
  const done = queue.then(work).finally(() => (document.body.ariaBusy = String(--waiting > 0)));
  queue = done.catch(() => {});
  return done;
}

export function isSaved() {
  return draft.text === saved.text;
}

/** @param {"undo" | "redo"} way */
export function canStep(way) {
  return history[way].length > 0;
}

export function isOfThisFile(/** @type {string | undefined} */ file) {
  return file === saved.file;
}

/** The browser keeps what is not saved, so that closing the page loses nothing. */
function remember() {
  if (isSaved()) localStorage.removeItem(`draft ${saved.file}`);
  else localStorage.setItem(`draft ${saved.file}`, JSON.stringify({ text: draft.text, version: saved.version }));
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
async function redraft(text, values) {
  const reply = await perform({ do: "draft", subject, text, document: values });
  // The forms stay while the text is at fault.
  if (reply) draft = { ...reply, palette: reply.palette ?? draft?.palette ?? null };
  return Boolean(reply);
}

/**
 * @param {string} text
 * @param {Values | undefined} values
 * @param {boolean} keepsForms
 */
async function goOnTo(text, values, keepsForms) {
  const before = draft.text;
  if ((await redraft(text, values)) && draft.text !== before) {
    history.undo.push(before);
    history.redo = [];
  }
  show(keepsForms);
  remember();
}

/**
 * @param {(values: Values) => unknown} edit If it returns text, that is why nothing is changed.
 * @param {boolean} keepsForms A form that made the change shows it already, and may be being typed in.
 */
export function change(edit, keepsForms = false) {
  return inTurn(async () => {
    if (!draft.document) return say("The text has a fault. Mend that first, under Text.");
    const values = structuredClone(draft.document);
    const refusal = edit(values);
    say(typeof refusal === "string" ? refusal : null);
    if (typeof refusal !== "string") await goOnTo(draft.text, values, keepsForms);
  });
}

/** @param {string} text */
export function changeText(text) {
  return inTurn(() => goOnTo(text, undefined, true));
}

/** @param {"undo" | "redo"} way */
export function step(way) {
  return inTurn(async () => {
    const [text, before] = [history[way].at(-1), draft.text];
    if (text === undefined || !(await redraft(text))) return;
    history[way].pop();
    history[way === "undo" ? "redo" : "undo"].push(before);
    say(null);
    show(false);
    remember();
  });
}

async function readFile() {
  const opened = await perform({ do: "open", subject });
  if (opened) Object.assign(saved, { file: opened.file, text: opened.text, version: opened.version });
  return Boolean(opened);
}

/** @param {string} kept Where the page's version has been written. */
function offerBoth(kept) {
  const load = () => inTurn(async () => (await readFile()) && goOnTo(saved.text, undefined, false));
  /** @type {(words: string, act: () => unknown) => HTMLElement} */
  const choice = (words, act) =>
    button(words, () => {
      dialog.close();
      act();
    });
  showDialog(
    "The file has changed on disk",
    html("p", {}, "It has been left as it is. Your version is kept beside it, as ", html("code", {}, kept), "."),
    html(
      "div",
      { class: "buttons" },
      choice("Load the one on disk", load),
      choice("Save mine over it", () => save(true)),
    ),
  );
}

/**
 * Gives whether the file now has the page's text.
 * @param {boolean} overwrites Even if it has changed on disk.
 */
export function save(overwrites = false) {
  return inTurn(async () => {
    const reply = await perform({ do: "save", subject, text: draft.text, version: saved.version, overwrites });
    if (reply?.has_changed) offerBoth(reply.kept);
    if (!reply?.version) return false;
    Object.assign(saved, { text: draft.text, version: reply.version });
    say(reply.kept ? `The version that was on disk is kept as \`${reply.kept}\`.` : null);
    show(true);
    remember();
    return true;
  });
}

/** Takes up what another program has written, if the page has nothing of its own to lose. */
export function followFile() {
  return inTurn(async () => {
    if (isSaved() && (await readFile()) && !isSaved()) await goOnTo(saved.text, undefined, false);
  });
}

/**
 * @param {Subject} wanted
 * @param {typeof show} draw
 */
export async function open(wanted, draw) {
  [subject, show] = [wanted, draw];
  if (!(await readFile())) return false;
  const unsaved = JSON.parse(localStorage.getItem(`draft ${saved.file}`) ?? "null");
  if (!(await redraft(unsaved?.text ?? saved.text))) return false;
  if (!isSaved()) {
    history.undo.push(saved.text);
    saved.version = unsaved.version;
    say("The changes that were not saved last time are back. Undo gives the file as it is.");
  }
  return true;
}
