#include "render/cube_shots.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <numeric>

namespace specula {

std::vector<Shot> cube_shots(const glm::dvec3& position, Axes axes, int size, std::optional<int> probe,
                             const std::optional<Display>& display) {
  std::vector<Shot> shots;
  for (int face = 0; face < kCubeFaces; ++face) {
    shots.emplace_back(face_shot(position, face, axes, size, probe)).display = display;
  }
  return shots;
}

CubeFrame render_cube(const Renderer& renderer, std::span<const Shot> shots, const Progress& progress) {
  CubeFrame cube;
  std::atomic<bool> clipped = false;
  std::array<std::atomic<double>, kCubeFaces> shares{};
  tbb::parallel_for(0, kCubeFaces, [&](int face) {
    const Progress of_face = [&](double share) {
      shares[face] = share;
      progress(std::accumulate(shares.begin(), shares.end(), 0.0) / kCubeFaces);
    };
    Frame frame = renderer.render(shots[face], progress ? of_face : Progress());
    cube.cubemap.faces[face] = std::move(frame.picture);
    if (frame.clipped) clipped = true;
  });
  cube.clipped = clipped;
  return cube;
}

}  // namespace specula
