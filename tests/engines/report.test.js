// The page that `specula test --report` writes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { after, before, test } from "node:test";

import { launchChromium } from "./browser.js";
import { newPath } from "./support.js";

const markup = "z <img src=x onerror=document.title='ran'> &amp;";
const requests = [];
let browser, page;

/** The report of a scene that passes, one that has turned from red to green, and one that is broken. */
function makeReport() {
  const folder = newPath();
  mkdirSync(folder);
  const write = (name, color) => writeFileSync(join(folder, `${name}.toml`), `image.size = [64, 32]\nsky.color = ${color}\n`);
  const specula = (...flags) => spawnSync(process.env.SPECULA, ["test", ".", ...flags], { cwd: folder }).status;
  write("a", "0.5");
  write(markup, "[1, 0, 0]");
  assert.equal(specula("--update"), 0);
  write(markup, "[0, 1, 0]");
  write("broken", "</pre><script>document.title = 'ran'</script>");
  assert.equal(specula("--report", "report.html"), 2);
  return readFileSync(join(folder, "report.html"), "utf8");
}

before(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
  await page.route("**", (route) => {
    requests.push(route.request().url());
    return route.abort();
  });
  await page.setContent(makeReport());
});

after(() => browser?.close());

/** The colour on the screen at a share of the way across the slider's pictures. */
async function colorAt(share) {
  const shot = await page.locator(".wipe").screenshot();
  return page.evaluate(
    async ([bytes, across]) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      return [...context.getImageData(bitmap.width * across, bitmap.height / 2, 1, 1).data.slice(0, 3)];
    },
    [[...shot], share],
  );
}

test("the worst results come first, and names and messages are text", async () => {
  const headings = await page.locator("summary").allTextContents();
  assert.deepEqual(headings, ["error ./broken.toml", `failed ./${markup}.toml`, "passed ./a.toml"]);
  assert.match(await page.locator(".error pre").textContent(), /<\/pre><script>/);
  assert.equal(await page.title(), "Specula: 1 passed, 1 failed, 1 with an error");
});

test("every picture is inside the page", async () => {
  const pictures = await page.evaluate(() => [...document.images].map((image) => `${image.alt} ${image.naturalWidth}`));
  assert.deepEqual(pictures, ["expected 64", "actual 64", "heat 64", "actual 64"]);
  assert.deepEqual(requests, []);
});

test("the slider moves the edge between expected and actual", async () => {
  const [red, green] = [[255, 0, 0], [0, 255, 0]];
  assert.deepEqual([await colorAt(0.3), await colorAt(0.7)], [red, green]);
  await page.locator("input").fill("10");
  assert.deepEqual([await colorAt(0.05), await colorAt(0.3)], [red, green]);
});
