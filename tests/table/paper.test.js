// Beside a real table: the printed pages on both sizes of paper, and refereeing from a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { clickOption, launch, line, moving, PHONE, served, snapshot, visit } from "./harness.js";
import { workshopIn } from "./workshop-harness.js";

const browser = await launch();
after(() => browser.close());

const MILLIMETRE = 96 / 25.4;

test("twenty cards from a spreadsheet print at poker size, whole, on three pages of A4 or Letter", async (t) => {
  const rows = Array.from(
    { length: 20 },
    (_, at) => `Card ${at};Card ${at};Amber;${"It grows darker here. ".repeat(3 * at)}`,
  );
  const { url } = await workshopIn(t, {
    "own/pack.toml": 'name = "own"\ninterface = 2\nrequires = ["re2"]\nsheets = { tension = "cards.csv" }',
    "own/cards.csv": ["\ufeffMy cards;;;", "ID;Name;Colour;Text", ...rows].join("\r\n"),
  });
  const page = await browser.newPage();
  await page.goto(`${url}print/own`);
  const cards = await page.locator(".card").all();
  assert.equal(cards.length, 20);
  for (const card of cards) {
    const { width, height } = await card.boundingBox();
    assert.deepEqual(
      [width, height].map((length) => Math.round(length / MILLIMETRE)),
      [63, 88],
    );
    assert.ok(
      await card.locator(".rules").evaluate((own) => own.scrollHeight <= own.clientHeight + 1),
      await card.innerText(),
    );
  }
  for (const format of ["A4", "Letter"]) {
    assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 3, format);
  }
});

test("a phone says how to set the table and what to move, and takes a roll by taps", async (t) => {
  const { url } = await served(t, ["re2/1a", "--party", "leon", "--seed", "1", "--dice", "manual"]);
  const page = await visit(browser, url, PHONE);
  assert.match(
    await page.locator(".chores").innerText(),
    /^Set the table\s+Lay tile A.*Put Zombie on .*Shuffle the tension deck/s,
  );
  await clickOption(page, "move b2");
  assert.match(await page.locator(".chores").innerText(), /^On the table\s+Move Leon from a1 to b2\.$/);
  for (const own of ["move c3", "door c3|d3"]) await clickOption(page, own);
  assert.match(await page.locator(".chores").innerText(), /Open the door c3\|d3\./);
  await clickOption(page, "attack zombie4 handgun x3");
  assert.equal(await page.locator("#asking").innerText(), "Leon rolls 3 blue dice for attack");
  const { input } = await snapshot(url);
  for (const face of ["low", "strong"]) await page.tap(`[data-face=${face}]`);
  await page.locator(".told").first().tap();
  for (const face of ["strong", "strong"]) await page.tap(`[data-face=${face}]`);
  await moving(page, () => page.tap("[data-face=hit]"));
  assert.equal((await snapshot(url)).input, input + 1);
  assert.match((await line(url, "log")).text, /rolls for attack: strong, strong, hit/);
  assert.match(await page.locator(".chores").innerText(), /Take Zombie 4 off f4\./);
  assert.deepEqual(page.errors, []);
});
