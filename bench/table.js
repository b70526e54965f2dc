// Measures the table on loopback: how soon a click is drawn, many games at once, and memory over many games.
// Usage: npm ci && cargo build --release && RULEKEEPER=target/release/rulekeeper node bench/table.js [WORD]

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clickOption, launch, line, linkOf, post, serve, snapshot, visit, watch } from "../tests/table/harness.js";

const CLICKS = 100;
/** Each with the inputs that a bot makes first. */
const CLICKED = [
  ["re1/gunshot", 0],
  ["re2/3a", 0],
  ["re3/warehouse", 0],
  ["ddd/house", 0],
  ["ror/run", 0],
  ["re1/campaign", 1500],
  ["re2/campaign", 1500],
];
const TOGETHER = ["re1/gunshot", "re2/3a", "re3/warehouse", "ddd/house", "ror/run"];

function summary(times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  return `${times.length} times, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`;
}

/** In the page: from each click to the end of the first frame that shows the next position. */
function timeClicks() {
  let clicked = 0;
  window.times = [];
  addEventListener("click", (event) => (clicked = event.timeStamp), true);
  const note = () => requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - clicked)));
  new MutationObserver(([change]) => change.oldValue !== document.body.dataset.at && note()).observe(document.body, {
    attributeFilter: ["data-at"],
    attributeOldValue: true,
  });
}

async function clicks() {
  const browser = await launch();
  for (const [scenario, first] of CLICKED) {
    const server = await serve([scenario, "--seed", "2"]);
    if (first > 0) await line(server.url, `auto ${first}`);
    const [page, from] = [await visit(browser, server.url), (await snapshot(server.url)).input];
    await page.evaluate(timeClicks);
    for (let made = 0; made < CLICKS; made++) {
      const { result } = await line(server.url, "hint greedy");
      if (!result) break;
      await clickOption(page, result.id);
      await page.waitForFunction((count) => window.times.length > count, made);
    }
    const times = await page.evaluate("window.times");
    console.log(`A click in ${scenario} from input ${from}: ${times.length > 0 ? summary(times) : "the game is over"}`);
    await Promise.all([page.close(), server.stop()]);
  }
  await browser.close();
}

async function start(lobby, scenario) {
  return new URL(`/${(await post(lobby, "start", { scenario, seed: "2" })).link}/`, lobby).href;
}

function megabytes(pid) {
  return (Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]) / 1024).toFixed(0);
}

/** Each game has the host's stream, two seats' and a watcher's, and makes about two inputs a second. */
async function together() {
  const [server, times, games] = [await serve([]), [], []];
  for (let at = 0; at < 20; at++) {
    const url = await start(server.url, TOGETHER[at % TOGETHER.length]);
    const seats = (await snapshot(url)).seats.map((seat) => seat.id);
    const links = [url, await linkOf(url, seats[0]), await linkOf(url, seats.at(-1)), await linkOf(url)];
    games.push({ url, pages: await Promise.all(links.map(watch)) });
  }
  const play = async ({ url, pages: [host, ...guests] }, place) => {
    for (const guest of guests) drain(guest);
    let { at } = (await host.next()).snapshot;
    await sleep(25 * place);
    for (let made = 0; made < 50; made++) {
      const [{ result }, before] = [await line(url, "hint greedy"), at];
      const began = performance.now();
      if (!(await post(url, "order", { do: "answer", id: result.id, at })).ok) throw new Error("an input was refused");
      while (at === before) ({ at } = (await host.next()).snapshot);
      times.push(performance.now() - began);
      await sleep(500);
    }
  };
  await Promise.all(games.map(play));
  console.log(`An input with 20 games of 4 pages: ${summary(times)}; ${megabytes(server.pid)} MB`);
  await server.stop();
}

/** Reads a stream until it ends. */
async function drain(page) {
  while (await page.next().catch(() => null));
}

async function memory() {
  const [server, weights] = [await serve([]), []];
  for (let count = 1; count <= 1000; count++) {
    const url = await start(server.url, TOGETHER[count % TOGETHER.length]);
    const page = await watch(url);
    await line(url, "auto 3");
    await post(url, "order", { do: "close" });
    page.close();
    if ([100, 250, 500, 750, 1000].includes(count)) weights.push(`${megabytes(server.pid)} MB after ${count}`);
  }
  console.log(`Games opened and closed: ${weights.join(", ")}`);
  await server.stop();
}

for (const measure of [clicks, together, memory]) {
  if (measure.name.includes(process.argv[2] ?? "")) await measure();
}
