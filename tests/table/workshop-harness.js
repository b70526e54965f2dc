// Driving the workshop by clicks.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch, served, visit } from "./harness.js";

/** A server in a new folder that has some files. */
export async function workshopIn(t, files = {}) {
  const folder = scratch();
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const { url } = await served(t, [], { folder });
  return { url, folder, write, read: (name) => readFileSync(join(folder, name), "utf8") };
}

export function openEditor(browser, url, pack, stem) {
  return visit(browser, `${url}workshop?pack=${pack}&stem=${stem}`);
}

/** Waits until every change has come back from the server. */
export function settled(page) {
  return page.waitForFunction(() => document.body.ariaBusy !== "true");
}

/** Where the middle of a square is in the window, or that of the side in `a1|b1`. */
export function pointOf(page, name) {
  return page.evaluate(async (wanted) => {
    const { placeNamed, halfway } = await import("./web/workshop/grid.js");
    const [a, b = a] = wanted.split("|").map((end) => placeNamed(end).middle);
    // A side is clicked a little towards its first square, as a hand would.
    const near = halfway(a, b).map((own, axis) => own + (a[axis] - own) / 10);
    const { x, y } = new DOMPoint(...near).matrixTransform(document.getElementById("world").getScreenCTM());
    return [x, y];
  }, name);
}

export async function clickOn(page, ...names) {
  for (const name of names) {
    await page.mouse.click(...(await pointOf(page, name)));
    await settled(page);
  }
}

export async function dragOver(page, from, to) {
  await page.mouse.move(...(await pointOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)), { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

export async function take(page, tool, sample) {
  await page.click(`[data-tool="${tool}"]`);
  if (sample) await page.click(`[data-sample="${sample}"]`);
}

export function tab(page, name) {
  return page.locator("#tabs").getByText(name).click();
}

/** Types into the input for a path, or picks in its menu. */
export async function enter(page, path, value) {
  const input = page.locator(`[data-path="${path}"]`);
  if (await input.evaluate((own) => own.matches("select"))) await input.selectOption(value);
  else await input.fill(String(value)).then(() => input.blur());
  await settled(page);
}

/** Adds to the list or the table at a path: what its menu offers, or else what its button does. */
export async function add(page, path, ...values) {
  const adder = page.locator(`[data-adds="${path}"]`);
  if (values.length === 0) await adder.click();
  for (const value of values) {
    await adder.selectOption(value);
    await settled(page);
  }
  await settled(page);
}

export async function save(page) {
  await page.click("#save");
  await settled(page);
}

export function faults(page) {
  return page.locator("#faults").innerText();
}

async function layTiles(page) {
  const laid = [
    ["tile-3x3", "a1", 0],
    ["tile-2x3", "d1", 0],
    ["tile-2x2", "g1", 0],
    ["tile-l", "a4", 0],
    ["tile-4x4", "e3", 0],
    ["tile-p", "l1", 0],
    ["tile-2x3", "n1", 1],
    ["tile-1x2", "i1", 0],
  ];
  for (const [shape, at, turns] of laid) {
    await take(page, "Stock tile", shape);
    for (let turn = 0; turn < turns; turn++) await page.keyboard.press("r");
    await clickOn(page, at);
  }
  await take(page, "Paint");
  for (const [from, to] of [
    ["b4", "d6"],
    ["e7", "h8"],
    ["m3", "m6"],
    ["n4", "p6"],
  ])
    await dragOver(page, from, to);
}

async function describeTiles(page) {
  const tiles = [
    ["a1", "A", "Lobby"],
    ["d1", "B", "Corridor", "yellow"],
    ["g1", "C", "Office"],
    ["a4", "D", "Back hall", "yellow"],
    ["e3", "E", "Library", "amber"],
    ["l1", "F", "Landing"],
    ["n1", "G", "Archive", "amber"],
    ["i1", "H", "Stairwell"],
    ["b4", "I", "Store"],
    ["e7", "J", "Yard"],
    ["m4", "K", "Gallery"],
    ["n4", "L", "Roof"],
  ];
  await take(page, "Select");
  for (const [at, tile, name, colour] of tiles) {
    await clickOn(page, at);
    await enter(page, `tiles/${tile}/name`, name);
    if (colour) await enter(page, `tiles/${tile}/colour`, colour);
  }
}

async function fillEncounters(page) {
  await tab(page, "Encounters");
  for (const colour of ["yellow", "amber"]) await add(page, `encounters/${colour}`);
  for (const [row, enemy] of [
    ["yellow/1", "zombie"],
    ["yellow/2", "corpse"],
    ["amber/0", "licker"],
    ["amber/1", "zombie"],
  ]) {
    await add(page, `encounters/${row}`, "spawn");
    await enter(page, `encounters/${row}/spawn`, enemy);
  }
  await add(page, "encounters/yellow/0", "roll");
  await enter(page, "encounters/yellow/0/roll", "amber");
  await add(page, "encounters/amber/1", "count");
  await enter(page, "encounters/amber/1/count", 2);
  await page.click('[data-more="encounters/amber/1"]');
  await add(page, "encounters/amber/1/1", "event");
  await enter(page, "encounters/amber/1/1/event", "unsettling-feeling");
}

/** From the lobby to a scenario of twelve tiles, with two locks, three decks and two encounter tables. */
export async function drawStation(page) {
  await page.getByRole("link", { name: "Workshop" }).click();
  await page.fill("[name=pack]", "My maps");
  await page.selectOption("[name=ruleset]", "re2");
  await page.getByRole("button", { name: "New pack" }).click();
  await page.fill("[name=scenario]", "The station");
  await page.getByRole("button", { name: "New scenario" }).click();
  await page.waitForSelector("#editor:visible");
  await page.waitForTimeout(500);
  await layTiles(page);
  await describeTiles(page);
  await take(page, "Door");
  await clickOn(page, "c1|d1", "f1|g1", "a3|a4", "e2|e3", "h1|i1", "a5|b5", "f6|f7", "m2|m3", "m1|n1");
  await enter(page, "board/doors/8/lock", "spade-key");
  await clickOn(page, "m5|n5");
  await enter(page, "board/doors/9/lock", "heart-key");
  await take(page, "Stairs, link");
  await clickOn(page, "i2", "l2");
  await take(page, "Start");
  await clickOn(page, "b2", "b3");
  for (const [piece, ...squares] of [
    ["zombie", "g4", "m6", "c5"],
    ["item-a", "h2", "g8"],
    ["item-b", "d5", "m3"],
  ]) {
    await take(page, "Piece", piece);
    await clickOn(page, ...squares);
  }
  await tab(page, "Scenario");
  await enter(page, "leave_by", "L");
  await add(page, "equipment", "knife", "handgun");
  await tab(page, "Decks");
  await add(page, "piles/deck-a", "handgun-bullets", "green-herb");
  await add(page, "piles/deck-b", "spade-key", "heart-key");
  await add(page, "piles/tension-deck", "all-clear", "lurching-gait");
  await enter(page, "piles/tension-deck/all-clear", 40);
  await fillEncounters(page);
}
