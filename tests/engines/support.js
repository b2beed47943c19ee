import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

export const here = fileURLToPath(new URL(".", import.meta.url));
export const faceNames = ["px", "nx", "py", "ny", "pz", "nz"];
const scene = join(here, "../../scenes/directions.toml");

export const scratch = mkdtempSync(join(tmpdir(), "specula-engines-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
let names = 0;

/** A path that nothing has used. */
export function newPath(extension = "") {
  return join(scratch, `${++names}${extension}`);
}

export function run(program, ...words) {
  return execFileSync(program, words.map(String), { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Bakes the labelled room from its centre, and gives the folder and its probe.json. */
export function bake(...flags) {
  const folder = newPath();
  run(process.env.SPECULA, "bake", scene, "--probe", "centre", "--strict", "--quiet", "-o", folder, ...flags);
  return { folder, name: basename(folder), record: JSON.parse(readFileSync(join(folder, "probe.json"), "utf8")) };
}

/** Cameras at the room's centre, each a little off one of the six axes, with a place for the ball before it. */
export const views = [
  [1, 0.2, 0.1],
  [-1, 0.1, 0.2],
  [0.1, 1, 0.3],
  [0.3, -1, 0.1],
  [0.2, -0.1, 1],
  [0.1, 0.2, -1],
].map((target) => ({ target, fov: 90, size: 256, ball: target.map((each) => 2 * each), ballRadius: 1 }));

/** Specula's own picture of a view, with or without the chrome ball. */
export function render(view, withBall) {
  const file = newPath(".png");
  const settings = {
    "camera.main.position": [0, 0, 0],
    "camera.main.look_at": view.target,
    "camera.main.fov": view.fov,
    "object.ball.position": withBall ? view.ball : [0, 100, 0],
    "object.ball.scale": 2 * view.ballRadius,
  };
  const flags = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${JSON.stringify(value)}`]);
  run(process.env.SPECULA, "render", scene, "--size", `${view.size}x${view.size}`, "--quiet", "-o", file, ...flags);
  return file;
}

/**
 * The mean error in 8-bit steps between two pictures, each a file or the oiiotool words that make it. Both are first
 * shrunk to a quarter, because engines differ in how much they soften edges.
 */
function meanError(...pictures) {
  const words = pictures.flatMap((picture) => [picture, "--ch", "R,G,B", "--resize:filter=box", "25%"].flat());
  const { stdout, stderr } = spawnSync("oiiotool", ["-v", ...words, "--diff"], { encoding: "utf8" });
  assert.match(stdout, /Mean error/, stderr);
  return 255 * Number(/Mean error = (\S+)/.exec(stdout)[1]);
}

export function assertAlike(one, other, what) {
  const error = meanError(one, other);
  assert.ok(error < 2, `${what} is off by ${error} steps on average`);
}

/** Proves that assertAlike would notice, with room to spare. */
export function assertUnlike(one, other, what) {
  const error = meanError(one, other);
  assert.ok(error > 6, `${what} is off by only ${error} steps on average`);
}
