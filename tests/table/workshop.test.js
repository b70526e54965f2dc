// The workshop: drawing scenarios by clicks, and what becomes of the author's files.

import assert from "node:assert/strict";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, linkOf, post, scratch, visit } from "./harness.js";
import {
  clickOn,
  dragOver,
  drawStation,
  enter,
  faults,
  openEditor,
  save,
  settled,
  tab,
  take,
  workshopIn,
} from "./workshop-harness.js";

const browser = await launch();
after(() => browser.close());

const MANIFEST = { "own/pack.toml": 'name = "own"\ninterface = 2\nrequires = ["re2"]\n' };
const FILE = "own/scenarios/hall.toml";
const HALL = `# From page 4.
name = 'Hall'   # for now
ruleset = "re2"
start = ["a1"]
leave_by = "B"

[board]
map = '''
AAB
AAB
'''
# The only way on.
doors = [ "b1|c1" ]

[pieces]
zombie = ["b2"]

[piles]
tension-deck = { all-clear = 9 }
`;
const subject = { pack: "own", stem: "hall" };

async function editing(t, text = HALL) {
  const shop = await workshopIn(t, { ...MANIFEST, [FILE]: text });
  const page = await openEditor(browser, shop.url, "own", "hall");
  t.after(() => assert.deepEqual(page.errors, []));
  // The camera glides to the map.
  await page.waitForTimeout(500);
  return { ...shop, page };
}

test("a scenario of twelve tiles is drawn, checked, played and simulated with no coordinate typed", async (t) => {
  const { url, read } = await workshopIn(t);
  const page = await visit(browser, url);
  await drawStation(page);
  assert.equal(await faults(page), "No faults.");

  const [table] = await Promise.all([page.waitForEvent("popup"), page.getByText("Play from here").click()]);
  await table.waitForSelector("body[data-at]");
  assert.equal(await table.locator("#title").innerText(), "The station");
  const text = read("my-maps/scenarios/the-station.toml");
  for (const line of [
    'G = { is = "tile-2x3", at = "n1", turns = 1 }',
    '{ between = "m5|n5", lock = "heart-key" }',
    'links = ["i2|l2"]',
    'start = ["b2", "b3"]',
    'E = { name = "Library", colour = "amber" }',
    '[{ spawn = "zombie", count = 2 }, { event = "unsettling-feeling" }]',
    "all-clear = 40",
  ]) {
    assert.ok(text.includes(line), `${line} is not in\n${text}`);
  }

  await page.getByText("Simulate").click();
  await page.waitForSelector("progress");
  await page.getByLabel("Games").fill("6");
  await page.getByText("Run again").click();
  const report = page.frameLocator("iframe");
  await report.getByText("6 games").first().waitFor();
  assert.match(await report.locator("h1").innerText(), /The station/);
  assert.equal(await report.getByText("The first errors").count(), 0);
  assert.deepEqual(page.errors, []);
});

test("opening and saving changes no byte, and an edit changes only its own place", async (t) => {
  const windows = `\ufeff${HALL.replaceAll("\n", "\r\n")}`;
  const { page, read, folder } = await editing(t, windows);
  const { mtimeMs } = statSync(join(folder, FILE));
  await save(page);
  assert.equal(statSync(join(folder, FILE)).mtimeMs, mtimeMs);
  await take(page, "Piece", "zombie");
  await clickOn(page, "a2");
  await save(page);
  assert.equal(read(FILE), windows.replace('["b2"]', '["b2", "a2"]'));
  await page.keyboard.press("Control+z");
  await save(page);
  assert.equal(read(FILE), windows);
  await page.keyboard.press("Control+y");
  await settled(page);
  assert.equal(await page.locator("#pieces .figure").count(), 2);
});

test("a fault is marked on the map, leads to its form, and goes when it is mended", async (t) => {
  const { page } = await editing(t);
  await take(page, "Paint");
  await dragOver(page, "d1", "e2");
  assert.match(await faults(page), /Nothing leads to d1, on tile C/);
  assert.equal(await page.locator('#marks .fault[data-part="C"]').count(), 1);
  await take(page, "Door");
  await clickOn(page, "c1|d1");
  await enter(page, "board/doors/1/lock", "heart-key");
  assert.equal(await page.locator('#marks .fault[data-part="c1|d1"]').count(), 1);
  await tab(page, "Decks");
  await page.locator("#faults button").first().click();
  await enter(page, "board/doors/1/lock", "");
  assert.doesNotMatch(await faults(page), /heart-key/);
});

test("what is on a tile follows it when it moves, and goes when it is erased", async (t) => {
  const { page, read } = await editing(t);
  await take(page, "Move");
  await dragOver(page, "f5", "g6");
  await save(page);
  const moved = HALL.replace("AAB\nAAB", "....\n.AAB\n.AAB").replace('"b2"', '"c3"').replace('"a1"', '"b2"');
  assert.equal(read(FILE), moved.replace('[ "b1|c1" ]', '["c2|d2"]'));
  await take(page, "Erase");
  await clickOn(page, "c3");
  await dragOver(page, "d2", "d3");
  await save(page);
  assert.doesNotMatch(read(FILE), /zombie|doors|leave_by/);
  assert.match(read(FILE), /\.AA\n\.AA\n'''\n\s*# The only way on\./);
});

test("a laid stock tile turns with what is on it", async (t) => {
  const text = HALL.replace(/map = '''[^']*'''/, 'stock.A = { is = "tile-2x2", at = "a1" }').replace(
    /doors.*|leave_by.*/g,
    "",
  );
  const { page, read } = await editing(t, text);
  await clickOn(page, "a2");
  await page.getByText("Turn it").click();
  await save(page);
  assert.match(read(FILE), /start = \["b1"\][\s\S]*at = "a1", turns = 1[\s\S]*zombie = \["a2"\]/);
});

for (const [start, drawn] of [
  [
    "An empty map of hexes with flat tops",
    /style = "hexes"[\s\S]*AAB\nAAB[\s\S]*doors = \["b1\|c1"\]\nwalls = \["a1\|a2"\]/,
  ],
  ["An empty map of hexes with pointed tops", /tops = "pointed"[\s\S]*doors = \["b1\|c1"\]\nwalls = \["a1\|a2"\]/],
  ["An empty map of areas", /style = "areas"[\s\S]*doors = \["b1\|c1"\]\nwalls = \["a1\|a2"\][\s\S]*area-1 = "c1:c2"/],
]) {
  test(`${start} can be drawn on`, async (t) => {
    const { url, read } = await workshopIn(t, { "own/pack.toml": 'name = "own"\ninterface = 2\n' });
    const page = await visit(browser, `${url}workshop`);
    await page.fill("[name=scenario]", "Field");
    await page.locator("[data-pack=own] [name=ruleset]").selectOption("blank");
    await page.selectOption("[name=start]", start);
    await page.getByText("New scenario").click();
    await page.waitForSelector("#editor:visible");
    await page.waitForTimeout(500);
    await dragOver(page, "a1", "b2");
    await dragOver(page, "c1", "c2");
    await take(page, "Door");
    await clickOn(page, "b1|c1");
    await take(page, "Wall");
    await clickOn(page, "a1|a2");
    if (start.includes("areas")) await take(page, "Zone").then(() => dragOver(page, "c1", "c2"));
    await save(page);
    assert.match(read("own/scenarios/field.toml"), drawn);
    assert.deepEqual([await faults(page), page.errors], ["No faults.", []]);
  });
}

test("every built-in scenario can be copied, has no fault, and keeps its text through the editor", async (t) => {
  const { url } = await workshopIn(t, { "own/pack.toml": 'name = "own"\ninterface = 2\n' });
  const { originals } = await post(url, "workshop", { do: "list" });
  assert.ok(originals.length > 30);
  for (const { id, ruleset } of originals) {
    const { stem } = await post(url, "workshop", {
      do: "new_scenario",
      pack: "own",
      name: id,
      ruleset,
      board: {},
      copy_of: id,
    });
    const { text } = await post(url, "workshop", { do: "open", subject: { pack: "own", stem } });
    const draft = (document) => post(url, "workshop", { do: "draft", subject: { pack: "own", stem }, text, document });
    const first = await draft();
    assert.deepEqual(first.faults, [], id);
    const renamed = await draft({ ...first.document, name: "Other" });
    assert.equal(renamed.text, text.replace(`name = "${id}"`, 'name = "Other"'), id);
  }
});

test("if the file has changed on disk, neither version is lost", async (t) => {
  const { page, read, write } = await editing(t);
  await enter(page, "name", "Mine");
  const theirs = HALL.replace("Hall", "Theirs");
  write(FILE, theirs);
  await save(page);
  assert.equal(read(FILE), theirs);
  assert.match(read(`${FILE}.workshop-1`), /name = "Mine"/);
  await page.getByText("Save mine over it").click();
  await settled(page);
  assert.match(read(FILE), /name = "Mine"/);
  assert.equal(read(`${FILE}.replaced-1`), theirs);
});

test("changes that are not saved outlast the page, and broken text can be mended in it", async (t) => {
  const { page, read } = await editing(t);
  await tab(page, "Text");
  await page.fill(".source", HALL.replace("'Hall'", "'Hall"));
  await page.locator("#faults").getByText("line 2").waitFor();
  await page.reload();
  await page.locator("#faults").getByText("line 2").waitFor();
  assert.equal(read(FILE), HALL);
  await page.fill(".source", HALL.replace("Hall", "<img src=x>"));
  await page.getByText("No faults.").waitFor();
  assert.match(await page.locator("h1:visible").innerText(), /^<img src=x>/);
});

test("only the host can edit, and only inside their own packs", async (t) => {
  const { url, folder, read } = await workshopIn(t, {
    ...MANIFEST,
    [FILE]: HALL,
    "linked/pack.toml": 'name = "linked"',
  });
  const { version } = await post(url, "workshop", { do: "open", subject });
  const saving = { do: "save", subject, text: "name = 'Lost'", version, overwrites: true };
  const table = new URL(`../${(await post(url, "workshop", { do: "play", subject, manual_dice: false })).link}/`, url)
    .href;
  for (const other of [await linkOf(table, "leon"), await linkOf(table), new URL("/0123/", url).href]) {
    assert.equal((await post(other, "workshop", saving)).status, 404);
    for (const address of ["workshop", "print/own/hall", "report"])
      assert.equal((await fetch(other + address)).status, 404);
  }
  for (const outside of [
    { pack: "re2", stem: "1a" },
    { pack: "own", stem: "../pack" },
    { pack: "../own", stem: "hall" },
  ]) {
    assert.equal((await post(url, "workshop", { ...saving, subject: outside })).ok, false);
  }
  const elsewhere = scratch();
  symlinkSync(elsewhere, join(folder, "linked/scenarios"));
  const fresh = { do: "new_scenario", ruleset: "re2", board: {} };
  assert.match((await post(url, "workshop", { ...fresh, pack: "linked", name: "x" })).error, /outside the pack/);
  assert.match((await post(url, "workshop", { ...fresh, pack: "own", name: "Hall" })).error, /already/);
  assert.equal((await post(url, "workshop", { do: "new_pack", name: "../up", ruleset: "re2" })).pack, "up");
  assert.deepEqual([read(FILE), readdirSync(elsewhere), read("up/pack.toml").slice(0, 11)], [HALL, [], 'name = "up"']);
});
