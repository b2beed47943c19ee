import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";

import { assertAlike, assertUnlike, bake, here, newPath, render, run, views } from "./support.js";

test("OpenGL, sampling --for opengl with world directions, shows what Specula does", () => {
  const viewer = newPath();
  run(process.env.CXX ?? "c++", join(here, "opengl_view.cpp"), "-o", viewer, "-lOSMesa", "-lstb");
  const drawn = ({ folder }, view) => {
    const file = newPath(".png");
    run(viewer, folder, file, view.size, view.fov, ...view.target);
    return file;
  };
  const right = bake("--for", "opengl");
  const mirrored = bake("--for", "opengl", "--axes", "flip-z");
  for (const view of views) {
    const expected = render(view, false);
    assertAlike(drawn(right, view), expected, `the view towards ${view.target}`);
    assertUnlike(drawn(mirrored, view), expected, `the mirrored view towards ${view.target}`);
  }
});
