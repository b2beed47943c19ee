import assert from "node:assert/strict";
import { test } from "node:test";

import { usePage } from "./browser.js";
import { assertAlike, assertUnlike, bake, render, views } from "./support.js";

const page = usePage("three");

for (const withBall of [false, true]) {
  test(`three.js shows --for three ${withBall ? "on a chrome ball" : "as a background"} as Specula does`, async () => {
    const right = await page.draw(bake("--for", "three"), views, withBall);
    const mirrored = await page.draw(bake("--for", "three", "--axes", "direct"), views, withBall);
    views.forEach((view, index) => {
      const expected = render(view, withBall);
      assertAlike(right[index], expected, `the view towards ${view.target}`);
      assertUnlike(mirrored[index], expected, `the mirrored view towards ${view.target}`);
    });
  });
}

async function harmonicsError(...flags) {
  const baked = bake("--for", "three", "--prefilter", "--size", 128, ...flags);
  const found = await page.call("harmonics", baked);
  assert.equal(baked.record.sh.flat().length, found.length);
  return Math.max(...baked.record.sh.flat().map((value, index) => Math.abs(value - found[index])));
}

test("probe.json has the harmonics of what three.js shows", async () => {
  const [right, mirrored] = [await harmonicsError(), await harmonicsError("--axes", "direct")];
  assert.ok(right < 0.005 && mirrored > 0.05, `they are off by ${right}, and when mirrored by ${mirrored}`);
});
