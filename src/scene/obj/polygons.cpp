#include "scene/obj/polygons.h"

#include <algorithm>
#include <span>

#include "base/limits.h"

namespace specula::obj {
namespace {

/// Triangles, by the numbers of a face's corners.
using Cut = std::span<const glm::uvec3>;

std::uint32_t corner_of_fan(const glm::uvec3* fan, std::uint32_t corner) {
  return corner < 2 ? fan[0][corner] : fan[corner - 2].z;
}

/// Puts a new cut in place of a fan, in the mesh's triangles and in each attribute's.
void replace_fan(Cut cut, std::uint32_t first, Mesh& mesh, std::vector<std::uint32_t>& corners) {
  corners.resize(cut.size() + 2);
  for (Buffer<glm::uvec3>* indices : {&mesh.triangles, &mesh.uvs[0].corners, &mesh.normals.corners}) {
    if (indices->empty()) continue;
    glm::uvec3* fan = indices->data() + first;
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) corners[corner] = corner_of_fan(fan, corner);
    for (const glm::uvec3& triangle : cut) *fan++ = {corners[triangle.x], corners[triangle.y], corners[triangle.z]};
  }
}

bool wants_other_diagonal(const Mesh& mesh, std::uint32_t first) {
  const auto at = [&](int corner) { return glm::dvec3(mesh.positions[corner_of_fan(&mesh.triangles[first], corner)]); };
  const glm::dvec3 a = at(0), b = at(1), c = at(2), d = at(3);
  const bool first_folds = glm::dot(glm::cross(b - a, c - a), glm::cross(c - a, d - a)) < 0;
  const bool other_folds = glm::dot(glm::cross(b - a, d - a), glm::cross(c - b, d - b)) < 0;
  return first_folds != other_folds ? first_folds : glm::dot(c - a, c - a) >= glm::dot(d - b, d - b);
}

/// Twice the triangle's area, positive where it runs anticlockwise.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The face seen along the axis nearest its normal, anticlockwise.
std::vector<glm::dvec2> outline_of(const Mesh& mesh, std::uint32_t first, std::uint32_t corners) {
  const auto at = [&](std::uint32_t corner) {
    return glm::dvec3(mesh.positions[corner_of_fan(&mesh.triangles[first], corner)]);
  };
  glm::dvec3 normal{0};
  for (std::uint32_t corner = 2; corner < corners; ++corner) {
    normal += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
  }
  const glm::dvec3 size = glm::abs(normal);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  std::vector<glm::dvec2> outline(corners);
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    outline[corner] = {at(corner)[(axis + 1) % 3], at(corner)[(axis + 2) % 3] * glm::sign(normal[axis])};
  }
  return outline;
}

/// Whether the fan from the first corner stays inside the outline. Rounding leaves slivers folded in fine circles.
bool fan_fits(const std::vector<glm::dvec2>& outline) {
  double area = 0, folded = 0;
  for (std::size_t corner = 2; corner < outline.size(); ++corner) {
    const double piece = turn(outline[0], outline[corner - 1], outline[corner]);
    (piece < 0 ? folded : area) += std::abs(piece);
  }
  return folded <= 1e-9 * area;
}

/// Cuts off one corner after another whose triangle holds no other corner.
class EarClipper {
 public:
  explicit EarClipper(const std::vector<glm::dvec2>& outline) : outline_(outline), links_(outline.size()) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t at = 0; at < count; ++at) links_[at] = {(at + count - 1) % count, (at + 1) % count};
    for (std::uint32_t at = 0; at < count; ++at) {
      if (turn_at(at) <= 0) dents_.push_back(at);
    }
    for (std::uint32_t at = 0; at < count; ++at) links_[at].ear = is_ear(at);
  }

  std::vector<glm::uvec3> clip() {
    std::vector<glm::uvec3> cut;
    std::uint32_t at = 0;
    for (std::size_t left = links_.size(); left > 2; --left) {
      // An outline that crosses itself may have no ear: then any corner goes.
      for (std::size_t tried = 0; tried < left && !links_[at].ear; ++tried) at = links_[at].next;
      const std::uint32_t previous = links_[at].previous, next = links_[at].next;
      cut.emplace_back(previous, at, next);
      links_[previous].next = next;
      links_[next].previous = previous;
      std::erase_if(dents_, [&](std::uint32_t dent) {
        return dent == at || ((dent == previous || dent == next) && turn_at(dent) > 0);
      });
      links_[previous].ear = is_ear(previous);
      links_[next].ear = is_ear(next);
      at = links_[next].next;
    }
    return cut;
  }

 private:
  struct Link {
    std::uint32_t previous = 0, next = 0;
    bool ear = false;
  };

  double turn_at(std::uint32_t at) const {
    return turn(outline_[links_[at].previous], outline_[at], outline_[links_[at].next]);
  }

  bool is_ear(std::uint32_t at) const {
    const glm::dvec2 a = outline_[links_[at].previous], b = outline_[at], c = outline_[links_[at].next];
    if (a == b || b == c || c == a) return true;
    return turn(a, b, c) > 0 && std::ranges::none_of(dents_, [&](std::uint32_t dent) {
             const glm::dvec2& point = outline_[dent];
             // The two sides of the slit that leads to a hole share their points.
             return turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && point != a &&
                    point != b && point != c;
           });
  }

  const std::vector<glm::dvec2>& outline_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> dents_;  ///< Only a corner that is not convex can lie in an ear.
};

}  // namespace

void recut(const std::vector<Polygons>& list, Mesh& mesh, const Location& where) {
  constexpr std::array<glm::uvec3, 2> kOtherDiagonal{{{0, 1, 3}, {1, 2, 3}}};
  std::vector<std::uint32_t> scratch;
  for (const Polygons& polygons : list) {
    for (std::uint32_t face = 0; face < polygons.count; ++face) {
      const std::uint32_t first = polygons.first_triangle + face * (polygons.corners - 2);
      if (polygons.corners == 4) {
        if (wants_other_diagonal(mesh, first)) replace_fan(kOtherDiagonal, first, mesh, scratch);
      } else if (const auto outline = outline_of(mesh, first, polygons.corners); !fan_fits(outline)) {
        limits::kConcaveCorners.enforce(polygons.corners, where);
        replace_fan(EarClipper(outline).clip(), first, mesh, scratch);
      }
    }
  }
}

}  // namespace specula::obj
