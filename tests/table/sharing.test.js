// Seats in browsers of their own, and coming back after a reload or a killed server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  clickOption,
  launch,
  line,
  linkOf,
  option,
  PHONE,
  position,
  post,
  served,
  snapshot,
  visit,
  watch,
} from "./harness.js";

const KEEPER = ["keeper/barrow", "--pack", "examples/keeper", "--seed", "1"];
const browser = await launch();
after(() => browser.close());

test("two seats play from two browsers, through a reload and a killed server", async (t) => {
  const server = await served(t, ["pig/classic", "--seed", "1"]);
  await line(server.url, "force d6 5 6 4");
  const host = await visit(browser, server.url);
  await host.keyboard.press("p");
  const red = await visit(browser, await host.getByLabel("Link for Red").inputValue());
  const blue = await visit(browser, await host.getByLabel("Link for Blue").inputValue(), PHONE);
  assert.equal(await blue.locator("#asking").textContent(), "Waiting for Red…");
  assert.equal(await blue.locator("[data-option]").count(), 0);
  await clickOption(red, "roll");
  await clickOption(red, "stop");
  await option(blue, "roll").waitFor();
  await clickOption(blue, "roll");

  const before = await position(blue);
  await blue.reload();
  await blue.waitForSelector("body[data-at]");
  assert.equal(await position(blue), before);

  await server.stop();
  await blue.getByText("The server cannot be reached").waitFor();
  await served(t, [], server);
  await blue.getByText("The server cannot be reached").waitFor({ state: "detached" });
  assert.equal(await position(blue), before);
  await clickOption(blue, "roll");
  await clickOption(blue, "stop");
  for (const page of [host, red]) await page.locator("#panels", { hasText: /5\/100.*10\/100/ }).waitFor();
  assert.deepEqual([host.errors, red.errors, blue.errors], [[], [], []]);
});

test("`--resume` comes back to the same links", async (t) => {
  const server = await served(t, ["pig/classic"]);
  await line(server.url, "roll");
  const { at } = await snapshot(server.url);
  await server.stop();
  const again = await served(t, ["--resume"], server);
  assert.equal(again.url, server.url);
  assert.equal((await snapshot(again.url)).at, at);
});

test("only the keeper's page is sent the keeper's hand", async (t) => {
  const { url } = await served(t, KEEPER);
  const [keeper, knight, watcher] = await Promise.all(["keeper", "knight", null].map((seat) => linkOf(url, seat)));
  const own = await snapshot(keeper);
  const hand = own.piles.find((pile) => pile.id === "hand").cards;
  assert.ok(hand.length > 0 && hand.every(Boolean));
  assert.equal(own.seats.find((seat) => seat.id === "keeper").is_bot, false);
  for (const link of [url, knight, watcher]) {
    const seen = JSON.stringify(await snapshot(link));
    assert.deepEqual(
      hand.filter((card) => seen.includes(`"${card}"`)),
      [],
    );
    const { cards } = await post(link, "order", { do: "cards", names: hand });
    assert.deepEqual(
      Object.values(cards).filter((card) => card.at),
      [],
    );
  }
  const { at, decision, host } = await snapshot(knight);
  assert.deepEqual([decision, host], [null, null]);
  const answer = { do: "answer", id: own.decision.options[0].id };
  assert.equal((await post(knight, "order", { ...answer, at })).ok, false);
  assert.equal((await post(keeper, "order", { ...answer, at: own.at })).ok, true);
});

test("a hero's page is sent the same, whichever secret the keeper chooses", async (t) => {
  const heard = [];
  for (const place of [0, 1]) {
    const { url } = await served(t, KEEPER);
    const [keeper, knight] = [await linkOf(url, "keeper"), await linkOf(url, "knight")];
    const [{ at, decision }, page] = [await snapshot(keeper), await watch(knight)];
    await page.next();
    assert.match(decision.prompt, /quarry/);
    await post(keeper, "order", { do: "answer", id: decision.options[place].id, at });
    const questions = [
      { do: "cards", names: ["keeper", "knight"] },
      { do: "refusals", name: "knight" },
      { do: "line", line: "why" },
    ];
    heard.push([await page.next(), ...(await Promise.all(questions.map((own) => post(knight, "order", own))))]);
    page.close();
  }
  assert.deepEqual(heard[0], heard[1]);
});

test("a guest cannot run Lua, edit, name a file, or act for another", async (t) => {
  const { url } = await served(t, ["re2/1a"]);
  const before = (await snapshot(url)).at;
  const lines = [
    "lua 1",
    "/lua 1",
    "LUA 1",
    "set leon.health 1",
    "odds end true",
    "save x",
    "load x",
    "map x.svg",
    "record x",
  ];
  for (const link of [await linkOf(url, "claire"), await linkOf(url)]) {
    const { at } = await snapshot(link);
    for (const text of [...lines, "reload", "auto", "rewind 0", "break move", "piles reveal", "start a1", "1"]) {
      assert.equal((await line(link, text, at)).ok, false, text);
    }
    for (const order of [{ do: "close" }, { do: "allow_undo", on: true }, { do: "bot", seat: "leon", on: true }]) {
      assert.equal((await post(link, "order", order)).error, "only the host can do that");
    }
    assert.equal((await post(link, "stop", {})).status, 403);
    assert.equal((await post(link, "start", { scenario: "pig/classic" })).status, 404);
    assert.equal((await line(link, "show leon")).ok, true);
  }
  assert.equal((await snapshot(url)).at, before);
});

test("a watcher cannot answer for the team", async (t) => {
  const { url } = await served(t, ["ddd/house", "--seed", "1"]);
  await line(url, "auto 8");
  const [{ decision }, watcher] = [await snapshot(url), await linkOf(url)];
  const { at, decision: watched } = await snapshot(watcher);
  assert.deepEqual([decision.who, watched], ["team", null]);
  for (const { id } of decision.options)
    assert.equal((await post(watcher, "order", { do: "answer", id, at })).ok, false);
});

test("undo is the host's to allow", async (t) => {
  const { url } = await served(t, ["pig/classic"]);
  const red = await linkOf(url, "red");
  await line(red, "roll", (await snapshot(red)).at);
  const { at } = await snapshot(red);
  assert.equal((await post(red, "order", { do: "undo", at })).error, "the host has not allowed undo");
  assert.equal((await line(red, "undo", at)).ok, false);
  await post(url, "order", { do: "allow_undo", on: true });
  assert.equal((await post(red, "order", { do: "undo", at })).ok, true);
  assert.equal((await snapshot(url)).input, 0);
});

test("of two answers to one question, the second is stale", async (t) => {
  const { url } = await served(t, ["pig/classic"]);
  await line(url, "force d6 3 3");
  const { at } = await snapshot(url);
  const replies = await Promise.all([1, 2].map(() => post(url, "order", { do: "answer", id: "roll", at })));
  assert.deepEqual(replies.map((reply) => Boolean(reply.stale)).sort(), [false, true]);
  assert.equal((await snapshot(url)).input, 2);
});
