#include "cubemap/prefilter.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "cubemap/kernels.h"

namespace specula {
namespace {

/// Unit vectors within `radius` of `axis`.
struct Cone {
  glm::vec3 axis;
  float radius = 0;
};

Cone cone_of(const FaceTile& tile, int face_size) {
  const auto direction = [&](glm::vec2 share) {
    const glm::vec2 texel = glm::vec2(tile.corner) + 0.5F + glm::vec2(tile.size - 1) * share;
    return glm::normalize(tile.face.direction_at(texel, face_size));
  };
  Cone cone{direction({0.5F, 0.5F})};
  for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
    cone.radius = std::max(cone.radius, glm::distance(cone.axis, direction(corner)));
  }
  return cone;
}

/// A lobe is flat out to about 2 alpha, and further out changes over a length like the distance itself. Its edge at the
/// horizon is a crease, so no light is very wide.
void choose_lights(const LightTree& tree, const Cone& normals, float alpha, float coarseness,
                   std::vector<Patch>& lights) {
  constexpr float kHorizon = 1.4143F, kWidest = 0.25F;
  lights.clear();
  for (const auto& branch : tree.branches) {
    for (std::size_t index = 0; index < branch.size();) {
      const LightTree::Node& node = branch[index];
      const float distance = std::max(glm::distance(node.patch.direction, normals.axis) - normals.radius, 0.F);
      const float length_squared = distance * distance + 4 * alpha * alpha;
      const bool hidden = distance > kHorizon + node.reach;
      const bool whole = node.nodes == 1 || node.reach * node.reach <
                                                std::min(coarseness * coarseness * length_squared, kWidest * kWidest);
      if (whole && distance < kHorizon) lights.push_back(node.patch);
      index += whole || hidden ? node.nodes : 1;
    }
  }
}

/// Choosing lights for small tiles takes longer, and large ones need more lights. One like the lobe's core is best.
int tiles_along_a_side(float alpha, int size) {
  const int side = std::clamp(static_cast<int>(2 * alpha * size), 12, 32);
  return (size + side - 1) / side;
}

std::array<double, 9> harmonic_basis(const glm::dvec3& d) {
  return {0.282095,
          0.488603 * d.y,
          0.488603 * d.z,
          0.488603 * d.x,
          1.092548 * d.x * d.y,
          1.092548 * d.y * d.z,
          0.315392 * (3 * d.z * d.z - 1),
          1.092548 * d.x * d.z,
          0.546274 * (d.x * d.x - d.y * d.y)};
}

}  // namespace

Prefilter::Prefilter(const Surroundings& surroundings, Axes axes, float least_alpha, float coarseness)
    : coarseness_(coarseness),
      tree_(make_light_tree(surroundings, axes, coarseness * std::min(2 * least_alpha, 0.2F))) {}

Cubemap Prefilter::blurred(float alpha, int size, Axes axes) const {
  Cubemap cubemap;
  for (Picture& face : cubemap.faces) face = Image(size, size, 3);
  const int tiles = tiles_along_a_side(alpha, size);
  const auto gather = SPECULA_DISPATCH(gather_lights);
  tbb::parallel_for(tbb::blocked_range<int>(0, kCubeFaces * tiles * tiles), [&](const tbb::blocked_range<int>& range) {
    std::vector<Patch> lights;
    for (int index = range.begin(); index < range.end(); ++index) {
      const int face = index / (tiles * tiles);
      const glm::ivec2 place{index % tiles, index / tiles % tiles}, corner = place * size / tiles;
      const FaceTile tile{kFaces[face].flipped(axis_signs(axes)), corner, (place + 1) * size / tiles - corner};
      choose_lights(tree_, cone_of(tile, size), alpha, coarseness_, lights);
      gather(lights, alpha, tile, std::get<Image>(cubemap.faces[face]));
    }
  });
  return cubemap;
}

Harmonics Prefilter::harmonics() const {
  std::array<glm::dvec3, 9> sums{};
  for (const auto& branch : tree_.branches) {
    for (const LightTree::Node& node : branch) {
      if (node.nodes > 1) continue;
      const std::array<double, 9> basis = harmonic_basis(node.patch.direction);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += glm::dvec3(node.patch.energy) * basis[i];
    }
  }
  Harmonics harmonics;
  std::ranges::copy(sums, harmonics.begin());
  return harmonics;
}

}  // namespace specula
