// Rays to a sun are parallel, so seen from the sun each is a point, and can meet only the triangles that cover it. A
// flat grid of those answers exactly what the BVH would, and is quicker both to build and to search.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.h"
#include "base/isa.h"

namespace specula {

struct World;

/// The triangles that cast shadows, sorted into cells by where they lie as the sun sees them.
struct SunGrid {
  /// Rays in a cell with more triangles than this go to the BVH.
  static constexpr std::uint32_t kCrowded = 8192;
  /// Places are counted in strips, of which a cell has this many columns and as many rows.
  static constexpr int kStripBits = 4, kStrips = 1 << kStripBits;

  struct Caster {
    std::array<glm::vec2, 3> corners;  ///< In the sun's space.
    /// A ray from a point p of the world meets its plane after `offset - dot(normal, p)`.
    glm::vec3 normal;
    float offset;
    std::int32_t part, triangle;
  };

  /// Its z is the height towards the sun.
  glm::mat3 sun_from_world{1};
  /// The cells on the border reach out for ever.
  glm::vec2 low{0};
  float strips_per_unit = 1;
  glm::ivec2 size{1};  ///< In cells.
  bool has_crowded_cell = false;

  Buffer<Caster> casters;
  /// Where each cell's entries begin, and after the last cell where they end.
  Buffer<std::uint32_t> starts;
  /// An entry is a caster, the cell's strips that it may touch, and the height of its highest corner.
  Buffer<std::uint32_t> entries;
  Buffer<std::int32_t> strips;  ///< A bit for each column, then a bit for each row.
  Buffer<float> tops;
};

/// `towards` is the unit vector to the sun. The grid gets up to about so many `cells`.
template <Isa>
SunGrid make_sun_grid(const World& world, const glm::vec3& towards, std::size_t cells);

}  // namespace specula
