// What the server refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { line, linkOf, post, served, snapshot, watch } from "./harness.js";

async function statusOf(url, headers = {}) {
  const [response] = await once(get(url, { headers, agent: false }), "response");
  response.destroy();
  return response.statusCode;
}

async function start(lobby) {
  const { link, ...rest } = await post(lobby, "start", { scenario: "pig/classic" });
  return { url: new URL(`/${link}/`, lobby).href, ...rest };
}

test("without a secret, nothing is read or changed", async (t) => {
  const { url, state } = await served(t, ["pig/classic"]);
  const wrong = url.replace(/.\/$/, (end) => (end[0] === "0" ? "1/" : "0/"));
  for (const base of [wrong, new URL("/", url).href, new URL("/lobby/", url).href]) {
    for (const path of ["", "events", "contents", "icons", "web/dom.js"])
      assert.equal(await statusOf(base + path), 404);
    assert.equal((await line(base, "roll")).status, 404);
  }
  assert.equal(await statusOf(`${url}web/..%2F..%2Fmod.rs`), 404);
  assert.equal((await snapshot(url)).input, 0);
  const folder = join(state, "rulekeeper/tables");
  const kept = readdirSync(folder).filter((name) => !name.endsWith(".lock"));
  assert.deepEqual(
    kept.map((name) => statSync(join(folder, name)).mode & 0o777),
    [0o600, 0o600],
  );
});

test("another origin or host name is refused", async (t) => {
  const { url, port } = await served(t, ["pig/classic"]);
  assert.equal(await statusOf(url, { host: `localhost:${port}` }), 200);
  for (const host of [`games.example:${port}`, "localhost.example", `localhost@games.example:${port}`]) {
    assert.equal(await statusOf(url, { host }), 403);
  }
  for (const origin of ["http://games.example", "null", `http://127.0.0.1:${port + 1}`]) {
    assert.equal((await post(url, "order", { do: "line", line: "roll" }, { origin })).status, 403);
    assert.equal(await statusOf(`${url}events`, { origin }), 403);
  }
  assert.equal((await snapshot(url)).input, 0);
});

test("a request that is too long or makes no sense is told so", async (t) => {
  const { url } = await served(t, ["pig/classic"]);
  assert.equal(
    (await line(url, "x".repeat(130 << 10))).error,
    "a request may be at most 128 KB long, or 2 MB in the workshop",
  );
  for (const body of [{}, [], { do: "fly" }, { do: "answer", id: "roll" }, { do: "line", line: 3 }]) {
    assert.equal((await post(url, "order", body)).status, 422);
  }
  const lobby = new URL(`/${(await snapshot(url)).host.lobby}/`, url);
  const wishes = [
    [{ scenario: "../Cargo.toml" }, /no scenario is called/],
    [{ scenario: "pig/classic", seed: "-1" }, /a seed is a whole number/],
    [{ scenario: "re2/1a", party: ["nobody"] }, /nobody/],
  ];
  for (const [wish, why] of wishes) assert.match((await post(lobby, "start", wish)).error, why);
  assert.equal((await post(lobby, "resume", { sitting: "../tables/lobby" })).status, 404);
});

test("a game takes 16 pages, and has room again when one goes", async (t) => {
  const { url } = await served(t, ["pig/classic"]);
  const pages = [];
  while (pages.length < 16) pages.push(await watch(url));
  assert.match((await (await fetch(`${url}events`)).json()).error, /16 pages/);
  pages.pop().close();
  while ((await statusOf(`${url}events`)) !== 200) await new Promise((done) => setTimeout(done, 20));
  for (const page of pages) page.close();
});

test("64 games are open at most, and one that nobody watches makes room and comes back", async (t) => {
  const lobby = (await served(t, [])).url;
  const first = await start(lobby);
  await line(first.url, "roll");
  const pages = [];
  while (pages.length < 64) pages.push(await watch((await start(lobby)).url));
  assert.match((await start(lobby)).error, /64 games are open/);
  for (const page of pages) page.close();
  while ((await line(first.url, "status")).status !== 200) await new Promise((done) => setTimeout(done, 20));
  assert.equal((await snapshot(first.url)).input, 1);
});

test("beyond 512 connections, a request is told that the server is full", async (t) => {
  const { url, port } = await served(t, []);
  const sockets = [];
  t.after(() => sockets.map((socket) => socket.destroy()));
  while (sockets.length < 512) {
    sockets.push(connect(port, "127.0.0.1"));
    await once(sockets.at(-1), "connect");
  }
  assert.equal(await statusOf(url), 503);
});

test("a runaway script stops only its own input, and other games go on meanwhile", async (t) => {
  const lobby = (await served(t, [])).url;
  const [one, other] = [await start(lobby), await start(lobby)];
  const [runaway, played] = await Promise.all([line(one.url, "lua while true do end"), line(other.url, "roll")]);
  assert.deepEqual([runaway.ok, played.ok], [false, true]);
  assert.equal((await line(one.url, "roll")).ok, true);
});

test("a game that is open in one server is refused by another", async (t) => {
  const first = await served(t, ["pig/classic"]);
  const link = new URL(await linkOf(first.url, "red"));
  link.port = (await served(t, [], { state: first.state })).port;
  assert.match((await line(link, "status")).error, /open in another/);
});
