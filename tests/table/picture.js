// Takes the README's picture of the table. Usage: node tests/table/picture.js

import { LAPTOP, launch, line, ROOT, serve, snapshot, visit } from "./harness.js";

const server = await serve(["re3/downtown-1", "--seed", "2"]);
await line(server.url, "auto 30");
while (!(await snapshot(server.url)).decision.options.some((option) => /^attack .* x2/.test(option.id))) {
  await line(server.url, "auto 1");
}
const browser = await launch();
const page = await visit(browser, server.url, { ...LAPTOP, colorScheme: "dark" });
await page.screenshot({ path: `${ROOT}/docs/table.png` });
await Promise.all([browser.close(), server.stop()]);
