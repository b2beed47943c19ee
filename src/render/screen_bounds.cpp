#include "render/screen_bounds.h"

namespace specula {

std::optional<Region> screen_bounds(const View& view, const Bounds& box) {
  if (box.empty()) return std::nullopt;
  const glm::dmat4 pixel_from_world = view.pixel_from_world();
  const glm::dvec2 size = view.size;
  glm::dvec2 low = size, high(0);
  glm::bvec4 all_outside(true);
  bool all_too_near = true;
  for (int index = 0; index < 8; ++index) {
    const glm::dvec4 corner = pixel_from_world * glm::dvec4(box.corner(index), 1);
    const glm::dvec2 point(corner);
    const double w = corner.z;
    all_outside = all_outside && glm::lessThan(glm::dvec4(point, size * w - point), glm::dvec4(0));
    all_too_near = all_too_near && corner.w < view.near;
    low = glm::min(low, w > 0 ? point / w : glm::dvec2(0));
    high = glm::max(high, w > 0 ? point / w : size);
  }
  if (all_too_near || glm::any(all_outside)) return std::nullopt;
  const glm::ivec2 first(glm::clamp(low - 1.0, glm::dvec2(0), size - 1.0));
  const glm::ivec2 last(glm::clamp(high + 1.0, glm::dvec2(0), size - 1.0));
  return Region{first, last - first + 1};
}

}  // namespace specula
