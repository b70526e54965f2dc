// Every game and example is played by clicks alone, at both sizes.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import {
  clickOption,
  LAPTOP,
  launch,
  line,
  moving,
  option,
  PHONE,
  position,
  ROOT,
  served,
  snapshot,
  thing,
  visit,
} from "./harness.js";

const DECISIONS = Number(process.env.TABLE_DECISIONS ?? 30);
const EXAMPLES = {
  "boss-arena": "foundry",
  "hex-tactics": "tollhouse",
  keeper: "barrow",
  "night-shift": "ward",
};
const GAMES = [
  ...["re1/campaign", "re2/1a", "re3/campaign", "ddd/house", "ror/run", "pig/classic"].map((id) => [id]),
  ...Object.entries(EXAMPLES).map(([pack, name]) => [`${pack}/${name}`, "--pack", `examples/${pack}`]),
  ["race/short", "--pack", "examples/player/race"],
];

const browser = await launch();
after(() => browser.close());

async function table(t, args, lines = [], device = LAPTOP) {
  const server = await served(t, [...args, "--seed", "3"]);
  for (const text of lines) assert.equal((await line(server.url, text)).error, undefined);
  const page = await visit(browser, server.url, device);
  t.after(() => page.context().close());
  t.after(() => assert.deepEqual(page.errors, []));
  return { page, url: server.url };
}

async function value(url, code) {
  return (await line(url, `lua ${code}`)).text.trim();
}

/** The ids of the options that have a button, in a menu or not. */
async function buttoned(page) {
  return page.evaluate(() => {
    const ids = () => [...document.querySelectorAll("[data-option]")].map((own) => own.dataset.option);
    const all = ids();
    for (const menu of document.querySelectorAll("#choices .group")) {
      menu.click();
      all.push(...ids());
    }
    dispatchEvent(new KeyboardEvent("keyup"));
    document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    return [...new Set(all)].sort();
  });
}

test("every example is listed here", () => {
  assert.deepEqual(readdirSync(`${ROOT}/examples`).sort(), [...Object.keys(EXAMPLES), "player"].sort());
});

for (const [at, args] of GAMES.entries()) {
  test(`${args[0]} is played by clicks, and every option has a button`, async (t) => {
    const { page, url } = await table(t, args, [], at % 3 === 2 ? PHONE : LAPTOP);
    for (let made = 0; made < DECISIONS; made++) {
      await page.waitForSelector("#asking.yours, #ending h2");
      const { decision, faults, outcome, seats } = await snapshot(url);
      assert.deepEqual(faults, []);
      if (outcome) break;
      if (!decision) continue;
      const ids = decision.options.map((own) => own.id);
      // A bot may answer its part of a shared question meanwhile.
      if (!seats.some((seat) => seat.is_bot)) assert.deepEqual(await buttoned(page), ids.toSorted());
      const hinted = (await line(url, "hint greedy")).result?.id;
      await clickOption(page, ids.includes(hinted) ? hinted : ids[0]);
    }
    assert.ok((await snapshot(url)).input >= 5);
    assert.ok((await page.locator("#log .line").count()) > 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("the lobby starts a game with its party, expansion, option and seed, and offers it again", async (t) => {
  const server = await served(t, []);
  const page = await visit(browser, server.url);
  await page.getByRole("button", { name: /Dark Darker Darkest/ }).click();
  await page.getByLabel(/radiation expansion/).click();
  await page.waitForSelector("#setup:not([inert])");
  for (const name of [/^Leo/, /^Jack/, /^Lucy/]) await page.getByRole("button", { name }).click();
  await page.getByLabel(/Extra round/).check();
  await page.getByLabel(/^Seed/).fill("18446744073709551615");
  await page.getByRole("button", { name: "Start" }).click();
  await page.waitForSelector("body[data-at]");
  const [link, { host }] = [page.url(), await snapshot(page.url())];
  assert.equal(host.seed, "18446744073709551615");
  assert.deepEqual(host.again.party, ["nina", "bruce", "lucy"]);
  assert.deepEqual([host.again.packs, host.again.options], [["ddd-radiation"], [["extra-round", "true"]]]);

  await page.getByRole("button", { name: "Lobby" }).click();
  await page.locator(".save").click();
  await page.waitForURL(link);
  assert.deepEqual(page.errors, []);
});

test("a lit square is one step, and a farther one is reached along the route that is shown", async (t) => {
  const { page, url } = await table(t, ["re2/1a", "--party", "leon"]);
  await moving(page, () => thing(page, "b1").click());
  assert.equal(await value(url, "leon.at"), "b1");
  await thing(page, "a3").hover();
  await page.waitForFunction(() => document.querySelectorAll(".route circle").length === 2);
  await moving(page, () => thing(page, "a3").click());
  assert.equal(await value(url, "leon.at"), "a3");
  assert.equal(await value(url, "leon.actions"), "1");
});

test("an enemy shows its attacks with their odds, and then the dice", async (t) => {
  const { page, url } = await table(t, ["re2/1a", "--party", "leon"], ["spawn zombie c3 as lurker"]);
  await thing(page, "lurker").click();
  // One of the blue die's six faces is a strong hit, and a zombie has one hit point.
  await page.locator("#popup .odds", { hasText: "17% removed" }).waitFor();
  await line(url, "force blue strong");
  await page.waitForSelector("#popup", { state: "hidden" });
  await thing(page, "lurker").click();
  await moving(page, () => page.locator("#popup [data-option='attack lurker handgun']").click());
  await page.locator(".die", { hasText: "strong" }).waitFor();
  await thing(page, "lurker").waitFor({ state: "detached" });
});

test("what is not lit says why not, and pointing shows a card", async (t) => {
  const { page } = await table(t, ["re2/1a", "--party", "leon"]);
  await thing(page, "zombie7").click();
  assert.match(await page.locator("#popup .refusals").textContent(), /Attack.*sight/);
  await page.keyboard.press("Escape");
  await page.locator("#panels [data-thing^=handgun]").hover();
  assert.match(await page.locator("#popup .card").textContent(), /Handgun.*15/);
});

test("where the team is asked, a room's options say who would go", async (t) => {
  const { page, url } = await table(t, ["ddd/house", "--party", "leo,jack"]);
  const sharedRoom = async () => {
    const moves = (await snapshot(url)).decision.options.filter((own) => own.action === "move");
    return moves.find((own) => moves.some((other) => other.by !== own.by && other.refers[0] === own.refers[0]));
  };
  while (!(await sharedRoom())) await moving(page, () => line(url, "auto 1"));
  await thing(page, (await sharedRoom()).refers[0]).focus();
  await page.keyboard.press("Enter");
  await page
    .locator("#popup [data-option]", { hasText: /^Leo: / })
    .first()
    .waitFor();
  await page
    .locator("#popup [data-option]", { hasText: /^Jack: / })
    .first()
    .waitFor();
});

test("a double click makes one input", async (t) => {
  const { page, url } = await table(t, ["pig/classic"], ["force d6 2 3 4"]);
  const box = await option(page, "roll").boundingBox();
  await page.mouse.move(box.x + 10, box.y + 10);
  for (const clickCount of [1, 2]) {
    const press = async () => {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
    };
    await (clickCount === 1 ? moving(page, press) : press());
  }
  await clickOption(page, "stop");
  assert.deepEqual((await line(url, "history")).result.inputs.slice(2), ["roll", "stop"]);
});

test("the keyboard alone plays, asks for a hint, undoes and redoes", async (t) => {
  const { page, url } = await table(t, ["re2/1a"], [], { ...LAPTOP, reducedMotion: "reduce" });
  await moving(page, () => page.keyboard.press("2"));
  assert.equal(await value(url, "leon.at"), "a3");
  await thing(page, "b3").focus();
  await moving(page, () => page.keyboard.press("Enter"));
  const moved = await position(page);
  await moving(page, () => page.keyboard.press("u"));
  assert.equal(await value(url, "leon.at"), "a3");
  await moving(page, () => page.keyboard.press("r"));
  assert.equal(await position(page), moved);
  await page.keyboard.press("h");
  await page.waitForSelector("#popup [data-option]");
  await moving(page, () => page.keyboard.press("Enter"));
});

test("a bot takes a seat, and undo goes back to the person's last decision", async (t) => {
  const { page, url } = await table(t, ["pig/classic"], ["force d6 1 1"]);
  const before = await position(page);
  await page.keyboard.press("p");
  await page.getByLabel("Let the bot play this seat").nth(1).check();
  await page.keyboard.press("Escape");
  await clickOption(page, "roll");
  await page.locator("#log", { hasText: "Blue loses the pot" }).waitFor();
  await moving(page, () => page.getByRole("button", { name: /^Undo/ }).click());
  assert.equal((await snapshot(url)).at, before);
});

test("the end says how it came, and offers the next scenario", async (t) => {
  const { page } = await table(t, ["re2/1a"], ["lua finish('won', 'The city is saved.')"]);
  assert.match(await page.locator("#ending").textContent(), /won.*The city is saved/);
  await page.getByRole("button", { name: "Next scenario" }).click();
  assert.match(await page.locator("#setup h3").textContent(), /^2A/);
});
