// Runs in the browser, and uses a bake as the manual says to.
import * as THREE from "three";

const renderer = new THREE.WebGLRenderer({ antialias: true });

function load({ name, record }) {
  return new THREE.CubeTextureLoader().setPath(`/bakes/${name}/`).loadAsync(record.files.slice(0, 6));
}

/** For each view, a PNG as a data URL. */
export async function draw(bake, views, withBall) {
  const scene = new THREE.Scene();
  scene.background = await load(bake);
  const ball = new THREE.Mesh(
    new THREE.SphereGeometry(1, 192, 96),
    new THREE.MeshBasicMaterial({ envMap: scene.background }),
  );
  if (withBall) scene.add(ball);
  return views.map((view) => {
    const camera = new THREE.PerspectiveCamera(view.fov);
    camera.lookAt(...view.target);
    ball.position.set(...view.ball);
    ball.scale.setScalar(view.ballRadius);
    renderer.setSize(view.size, view.size);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  });
}

/** Calls `visit(direction, solidAngle, color)` for each pixel of the 90 degree view along an axis. */
function forEachPixel(scene, axis, visit) {
  const size = 64;
  const camera = new THREE.PerspectiveCamera(90);
  camera.lookAt(axis);
  renderer.setSize(size, size);
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const bytes = new Uint8Array(4 * size * size);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const coordinate = (pixel) => (2 * pixel + 1) / size - 1;
  for (let pixel = 0; pixel < size * size; ++pixel) {
    const point = new THREE.Vector3(coordinate(pixel % size), coordinate(Math.floor(pixel / size)), -1);
    const solidAngle = (2 / size) ** 2 / point.length() ** 3;
    const color = new THREE.Color().fromArray(bytes, 4 * pixel).multiplyScalar(1 / 255);
    visit(point.normalize().applyQuaternion(camera.quaternion), solidAngle, color.convertSRGBToLinear());
  }
}

/** The spherical harmonics of the background as three.js shows it, in its own basis. */
export async function harmonics(bake) {
  const scene = new THREE.Scene();
  scene.background = await load(bake);
  const sum = new THREE.SphericalHarmonics3();
  const basis = [];
  for (let side = 0; side < 6; ++side) {
    forEachPixel(scene, new THREE.Vector3().setComponent(side % 3, side < 3 ? 1 : -1), (direction, solidAngle, color) => {
      THREE.SphericalHarmonics3.getBasisAt(direction, basis);
      const light = new THREE.Vector3().setFromColor(color);
      sum.coefficients.forEach((coefficient, index) => coefficient.addScaledVector(light, basis[index] * solidAngle));
    });
  }
  return sum.toArray();
}
