// Other programs' readers, held to the PNG faces that the engines' tests prove.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as ktx from "ktx-parse";

import { assertAlike, assertUnlike, bake, faceNames, newPath } from "./support.js";

/** Linear light as sRGB, after these steps of oiiotool's. */
function shown(file, ...steps) {
  return [file, ...steps, "--colorconvert", "linear", "sRGB"];
}

function floatOf(half) {
  const [exponent, fraction] = [half >> 10, (half & 1023) / 1024];
  return exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
}

/** A face of a KTX2 level, as a Portable Float Map, whose rows go from the bottom up. */
function faceOf({ levelData }, face, size) {
  const halves = new Uint16Array(Uint8Array.from(levelData).buffer);
  assert.equal(halves.length, 6 * size * size * 4);
  const floats = new Float32Array(size * size * 3).map((_, index) => {
    const [row, column] = [size - 1 - Math.floor(index / 3 / size), Math.floor(index / 3) % size];
    return floatOf(halves[((face * size + row) * size + column) * 4 + (index % 3)]);
  });
  const file = newPath(".pfm");
  writeFileSync(file, `PF\n${size} ${size}\n-1.0\n`);
  writeFileSync(file, floats, { flag: "a" });
  return file;
}

const flags = ["--size", 64, "--prefilter"];
const pngs = bake(...flags).folder;

function assertIsFace(picture, level, name) {
  assertAlike(picture, join(pngs, `m${level}_${name}.png`), `level ${level} of ${name}`);
}

test("ktx-parse finds a linear half-float cubemap, with each level and face in its place", () => {
  const file = ktx.read(readFileSync(join(bake(...flags, "--format", "ktx2").folder, "cubemap.ktx2")));
  assert.deepEqual(
    [file.vkFormat, file.typeSize, file.pixelWidth, file.pixelHeight, file.faceCount, file.levels.length],
    [ktx.VK_FORMAT_R16G16B16A16_SFLOAT, 2, 64, 64, 6, 3],
  );
  assert.equal(file.keyValue.KTXwriter, "Specula");
  const [format] = file.dataFormatDescriptor;
  assert.equal(format.transferFunction, ktx.KHR_DF_TRANSFER_LINEAR);
  const signedFloat = ktx.KHR_DF_SAMPLE_DATATYPE_FLOAT | ktx.KHR_DF_SAMPLE_DATATYPE_SIGNED;
  assert.deepEqual(
    format.samples.map((sample) => [sample.bitOffset, sample.bitLength, sample.channelType ^ signedFloat]),
    [0, 1, 2, ktx.KHR_DF_CHANNEL_RGBSDA_ALPHA].map((channel, index) => [16 * index, 15, channel]),
  );
  file.levels.forEach((level, index) => {
    faceNames.forEach((name, face) => assertIsFace(shown(faceOf(level, face, 64 >> index)), index, name));
  });
  assertUnlike(shown(faceOf(file.levels[0], 0, 64), "--flip"), join(pngs, "m0_px.png"), "an upside-down face");
});

test("OpenImageIO finds each face of the EXR cross of --for unity in its place", () => {
  const cross = join(bake(...flags, "--for", "unity").folder, "m0_cubemap.exr");
  const corners = { px: "128+64", nx: "0+64", py: "64+0", ny: "64+128", pz: "64+64", nz: "192+64" };
  for (const name of faceNames) assertIsFace(shown(cross, "--cut", `64x64+${corners[name]}`), 0, name);
  assertUnlike(shown(cross, "--cut", "64x64+64+64", "--flop"), join(pngs, "m0_pz.png"), "a mirrored face");
});
