// Starts the program and a real Chromium for the table's tests.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const PROGRAM = resolve(process.env.RULEKEEPER ?? join(ROOT, "target/debug/rulekeeper"));

process.setMaxListeners(0);

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "rulekeeper-table-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function serve(args, { state = scratch(), port = 0, folder = ROOT } = {}) {
  const env = { ...process.env, XDG_STATE_HOME: state };
  const child = spawn(PROGRAM, ["serve", ...args, "--port", String(port)], { cwd: folder, env });
  process.on("exit", () => child.kill("SIGKILL"));
  const complaints = [];
  child.stderr.on("data", (text) => complaints.push(text));
  const ended = once(child, "close");
  const failed = ended.then(() => assert.fail(complaints.join("")));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = () => child.kill("SIGKILL") && ended;
  return { url, state, port: Number(new URL(url).port), pid: child.pid, stop };
}

/** A server that lasts as long as a test. */
export async function served(t, ...args) {
  const server = await serve(...args);
  t.after(server.stop);
  return server;
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a browser profile of its own. Its `errors` are all that the page has thrown or been refused. */
export async function visit(browser, url, device = LAPTOP) {
  const page = await (await browser.newContext(device)).newPage();
  page.errors = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => page.errors.push(error.stack));
  page.on("console", (line) => line.text().includes("Content Security Policy") && page.errors.push(line.text()));
  await page.goto(url);
  await page.waitForSelector("body[data-at], body[data-ready], #setup h3");
  return page;
}

export function position(page) {
  return page.locator("body").getAttribute("data-at");
}

/** Does something, and waits until the page shows another position. */
export async function moving(page, act) {
  const before = await position(page);
  await act();
  await page.waitForFunction((at) => document.body.dataset.at !== at, before);
}

export function option(page, id) {
  return page.locator(`[data-option=${JSON.stringify(id)}]`).first();
}

export function thing(page, id) {
  return page.locator(`#board [data-thing=${JSON.stringify(id)}]`);
}

/** Clicks an option's button, opening each menu in turn until it is found. */
export async function clickOption(page, id) {
  for (const menu of await page.locator("#choices .group").all()) {
    if ((await option(page, id).count()) === 0) await menu.click();
  }
  await moving(page, () => option(page, id).click());
}

export async function post(url, address, body, headers = {}) {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const response = await fetch(new URL(address, url), { ...init, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

export function line(url, text, at) {
  return post(url, "order", { do: "line", line: text, at });
}

/** Listens as a page does. `next` gives each message in turn. */
export async function watch(url) {
  const stopper = new AbortController();
  const response = await fetch(new URL("events", url), { signal: stopper.signal });
  const chunks = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  const next = async () => {
    while (!text.includes("\n\n")) text += (await chunks.read()).value ?? assert.fail(`the events ended: ${text}`);
    const message = text.slice(0, text.indexOf("\n\n"));
    text = text.slice(message.length + 2);
    return message.startsWith("data: ") ? JSON.parse(message.slice(6)) : next();
  };
  return { status: response.status, next, close: () => stopper.abort() };
}

export async function snapshot(url) {
  const events = await watch(url);
  const { snapshot } = await events.next();
  events.close();
  return snapshot;
}

export async function linkOf(url, seat) {
  const { host } = await snapshot(url);
  return new URL(`/${seat ? host.links[seat] : host.watch_link}/`, url).href;
}
