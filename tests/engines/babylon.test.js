import { test } from "node:test";

import { usePage } from "./browser.js";
import { assertAlike, assertUnlike, bake, render, views } from "./support.js";

const page = usePage("babylon");

test("Babylon.js shows the DDS file of --for babylon as Specula shows the room", async () => {
  const right = await page.draw(bake("--for", "babylon"), views);
  const mirrored = await page.draw(bake("--for", "babylon", "--axes", "direct"), views);
  views.forEach((view, index) => {
    const expected = render(view, false);
    assertAlike(right[index], expected, `the view towards ${view.target}`);
    assertUnlike(mirrored[index], expected, `the mirrored view towards ${view.target}`);
  });
});
