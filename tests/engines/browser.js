import { Buffer } from "node:buffer";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

import { here, newPath, run, scratch } from "./support.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

async function serve(request, response) {
  const path = join("/", request.url);
  const file = path.startsWith("/bakes/") ? join(scratch, path.slice("/bakes/".length)) : join(here, path);
  const bytes = await readFile(file).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(file)] ?? "text/plain" }).end(bytes);
}

function saved(dataUrl) {
  const file = newPath(".png");
  writeFileSync(file, Buffer.from(dataUrl.split(",")[1], "base64"));
  return file;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium").trim(),
    args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
}

/** Keeps pages/NAME.html open in headless Chromium during this file's tests, to call the exports of pages/NAME.js. */
export function usePage(name) {
  const server = createServer(serve);
  let browser, page;

  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;
    browser = await launchChromium();
    page = await browser.newPage();
    await page.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await page.goto(`${origin}/pages/${name}.html`);
  });

  after(async () => {
    await browser?.close();
    server.close();
  });

  const call = (...words) =>
    page.evaluate(
      async ([module, exported, ...values]) => (await import(module))[exported](...values),
      [`/pages/${name}.js`, ...words],
    );
  return { call, draw: async (...values) => (await call("draw", ...values)).map(saved) };
}
