// The debugger beside the table, and what an author's files do to a game in progress.

import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clickOption, launch, line, moving, option, scratch, served, thing, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function table(t, args, lines = []) {
  const server = await served(t, [...args, "--seed", "3"]);
  for (const text of lines) assert.equal((await line(server.url, text)).error, undefined);
  const page = await visit(browser, server.url);
  t.after(() => assert.deepEqual(page.errors, []));
  return page;
}

async function openTool(page, name) {
  if (await page.locator("#debugger").isHidden()) await page.getByRole("button", { name: /^Debugger/ }).click();
  await page.locator("#debugger nav").getByRole("button", { name }).click();
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

function addOn(script, game = "pig") {
  const folder = join(scratch(), "mine");
  mkdirSync(join(folder, "pictures"), { recursive: true });
  writeFileSync(join(folder, "pack.toml"), `name = "mine"\ninterface = 2\nrequires = ["${game}"]`);
  writeFileSync(join(folder, "cards.lua"), script);
  return folder;
}

const LEON = ["re2/1a", "--party", "leon"];

test("a line of the log opens its causes, with the rule's source", async (t) => {
  const page = await table(t, LEON, ["move b1"]);
  await page.locator("#log .line", { hasText: "moves to b1" }).click();
  assert.match(await page.locator(".cause .asked").textContent(), /Leon moves to b1/);
  assert.match(await page.locator(".source[open]").textContent(), /scripts\/resident-evil\/.*\.lua:\d+.*"move"/s);
  await page.locator(".cause.input > summary").first().click();
  assert.ok(await page.locator(".cause .asked").isHidden());
});

test("the timeline goes to a past position, and back", async (t) => {
  const page = await table(t, LEON, ["move b1", "move b2"]);
  await openTool(page, "Timeline");
  for (const square of ["b1", "b2"]) {
    await moving(page, () => page.locator("#debugger .line", { hasText: square }).click());
    assert.match(await thing(page, "leon").getAttribute("aria-label"), new RegExp(`at ${square}`));
  }
});

test("the inspector, the sight tool and the prompt", async (t) => {
  const page = await table(t, LEON);
  await openTool(page, "Prompt");
  await moving(page, () => type(page, "Prompt", "set leon.health 2"));
  await openTool(page, "Inspect");
  await thing(page, "leon").click();
  await page.locator(".field", { hasText: /^health2/ }).click();
  await page.locator(".cause", { hasText: "set leon.health 2" }).first().waitFor();

  await openTool(page, "Sight");
  await thing(page, "leon").click();
  await page.getByText(/leon sees \d+ squares/).waitFor();
  await thing(page, "zombie7").click();
  await page.getByText(/leon does not see zombie7: .*wall/).waitFor();
});

test("a breakpoint stops the game until it is told to go on", async (t) => {
  const page = await table(t, LEON);
  await openTool(page, "Breaks");
  await type(page, "Stop before an event", "move");
  await page.locator(".stops code").waitFor();
  await clickOption(page, "move b1");
  assert.match(await page.locator("#asking").textContent(), /Stopped before move/);
  await moving(page, () => page.getByRole("button", { name: "Continue" }).click());
  assert.match(await thing(page, "leon").getAttribute("aria-label"), /at b1/);
});

test("saving a script reloads the game, and a broken one leaves the old rules running", async (t) => {
  const label = (words) => `extend.action "roll" { label = "${words}" }`;
  const folder = addOn(label("Throw"));
  const page = await table(t, ["pig/classic", "--pack", folder]);
  writeFileSync(join(folder, "cards.lua"), label("Hurl"));
  await option(page, "roll").filter({ hasText: "Hurl" }).waitFor();

  writeFileSync(join(folder, "cards.lua"), "\nextend.action {{");
  assert.match(await page.locator(".fault").textContent(), /cards\.lua:2/);
  await clickOption(page, "roll");
  assert.match(await option(page, "roll").textContent(), /Hurl/);

  writeFileSync(join(folder, "cards.lua"), label("Hurl"));
  await page.locator(".fault").waitFor({ state: "detached" });
});

test("a pack's text stays text, and its pictures run nothing", async (t) => {
  const markup = "<img src=x onerror='window.ran=1'><script>window.ran=1</script>";
  const script = `extend.character "leon" { name = "${markup}", text = "${markup}", icon = "${markup}" }`;
  const folder = addOn(script, "re2");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran=1"><script>window.ran=1</script></svg>`;
  writeFileSync(join(folder, "pictures/leon.svg"), picture);
  writeFileSync(join(folder, "../outside.png"), "outside");
  symlinkSync(join(folder, "../outside.png"), join(folder, "pictures/zombie.png"));
  const page = await table(t, [...LEON, "--pack", folder]);
  await thing(page, "leon").hover();
  assert.ok((await page.locator("#popup .card").textContent()).includes(markup));
  assert.equal(await thing(page, "leon").locator("image").getAttribute("href"), "pictures/leon");
  assert.equal(await page.locator("body img, body script").count(), 0);

  for (const name of ["zombie", "..%2Fcards.lua", "..%2F..%2Foutside.png"]) {
    assert.equal((await fetch(`${page.url()}pictures/${name}`)).status, 404);
  }
  const alone = await page.context().newPage();
  assert.equal((await alone.goto(`${page.url()}pictures/leon`)).status(), 200);
  assert.deepEqual([await page.evaluate("window.ran"), await alone.evaluate("window.ran")], [undefined, undefined]);
});
