/** Prints, as JSON, the milliseconds that frames take in headless Chromium. See bench/web.py at the root. */
import { join } from "node:path";

import { WEB, launch, serve } from "../tests/harness.js";

const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(`${await serve([join(WEB, "dist"), join(WEB, "bench")])}/page.html`);
  console.log(JSON.stringify(await page.evaluate(async () => (await import("./cases.js")).measure())));
} finally {
  await browser.close();
}
