#include "cubemap/sampler.h"

#include "cubemap/linear_texel.h"

namespace specula {
namespace {

template <class Channel>
glm::vec3 mean_of_row(const Pixels<Channel>& pixels, int y) {
  const LinearTexel<Channel> linear;
  glm::dvec3 sum{0};
  for (int x = 0; x < pixels.width; ++x) sum += linear(pixels.at(x, y));
  return sum / static_cast<double>(pixels.width);
}

}  // namespace

Sampler::Sampler(const Surroundings& surroundings) {
  const auto* cubemap = std::get_if<Cubemap>(&surroundings);
  const auto point_at = [&]<class Channel>(const Pixels<Channel>& first) {
    TexelGrid<Channel> texels{{first.values.data()}, first.width, first.height};
    if (cubemap == nullptr) poles = {{mean_of_row(first, 0), mean_of_row(first, first.height - 1)}};
    for (int face = 1; face < kCubeFaces && cubemap != nullptr; ++face) {
      texels.faces[face] = std::get<Pixels<Channel>>(cubemap->faces[face]).values.data();
    }
    grid = texels;
  };
  std::visit(point_at, cubemap != nullptr ? cubemap->faces[0] : std::get<Panorama>(surroundings).picture);
}

}  // namespace specula
