// Runs in the browser, and uses a bake as the manual says to.
const { BABYLON, document } = globalThis;

const canvas = document.createElement("canvas");
const engine = new BABYLON.Engine(canvas, false, { useExactSrgbConversions: true });

/** For each view, a PNG as a data URL. */
export async function draw({ name }, views) {
  const scene = new BABYLON.Scene(engine);
  const camera = new BABYLON.TargetCamera("camera", BABYLON.Vector3.Zero(), scene);
  const sky = new BABYLON.CubeTexture(`/bakes/${name}/cubemap.dds`, scene);
  sky.gammaSpace = false;
  scene.createDefaultSkybox(sky);
  await scene.whenReadyAsync();
  return views.map(({ target: [x, y, z], fov, size }) => {
    // Babylon's world is left-handed, and its x is the opposite of ours.
    camera.setTarget(new BABYLON.Vector3(-x, y, z));
    camera.fov = BABYLON.Tools.ToRadians(fov);
    engine.setSize(size, size);
    scene.render();
    return canvas.toDataURL();
  });
}
