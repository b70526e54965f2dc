// Takes the docs' pictures of the table and of the workshop. Usage: node tests/table/picture.js

import { LAPTOP, launch, line, ROOT, scratch, serve, snapshot, visit } from "./harness.js";
import { drawStation } from "./workshop-harness.js";

const server = await serve(["re3/downtown-1", "--seed", "2"]);
await line(server.url, "auto 30");
while (!(await snapshot(server.url)).decision.options.some((option) => /^attack .* x2/.test(option.id))) {
  await line(server.url, "auto 1");
}
const browser = await launch();
const page = await visit(browser, server.url, { ...LAPTOP, colorScheme: "dark" });
await page.screenshot({ path: `${ROOT}/docs/table.png` });
const workshop = await serve([], { folder: scratch() });
const editor = await visit(browser, workshop.url);
await drawStation(editor);
await editor.mouse.move(0, 0);
await editor.screenshot({ path: `${ROOT}/docs/workshop.png` });
await Promise.all([browser.close(), server.stop(), workshop.stop()]);
