#include "cubemap/light_tree.h"

#include <tbb/parallel_for.h>

#include <cmath>
#include <numbers>

#include "cubemap/linear_texel.h"
#include "cubemap/resample.h"

namespace specula {
namespace {

using Branch = std::vector<LightTree::Node>;

constexpr float kRightAngle = std::numbers::pi_v<float> / 2;
constexpr int kBranchesAlongARightAngle = 4;
/// How much further than its width a node that holds all of the sky's light reaches.
constexpr float kBrightReach = 6;

/// A texel's direction and solid angle.
struct Footprint {
  glm::vec3 direction;
  float area;
};

class FaceProjection {
 public:
  FaceProjection(const CubeFace& face, int size) : face_(face), size_(size) {}

  Footprint footprint(int x, int y) const {
    const glm::vec3 point = face_.direction_at({x + 0.5F, y + 0.5F}, size_);
    const float nearness = 1 / glm::length(point), width = 2 * nearness / size_;
    return {point * nearness, width * width * nearness};
  }
  glm::vec2 texel_angles(int x, int y) const { return glm::vec2(std::sqrt(footprint(x, y).area)); }

 private:
  CubeFace face_;
  int size_;
};

class PanoramaProjection {
 public:
  PanoramaProjection(int width, int height)
      : step_(4 * kRightAngle / width, 2 * kRightAngle / height),
        longitudes_(circle(-2 * kRightAngle, step_.x, width)),
        latitudes_(circle(kRightAngle, -step_.y, height)) {}

  Footprint footprint(int x, int y) const {
    const float radius = latitudes_[y].x;
    return {{longitudes_[x].x * radius, latitudes_[y].y, longitudes_[x].y * radius}, step_.x * step_.y * radius};
  }
  glm::vec2 texel_angles(int /*x*/, int y) const { return {step_.x * latitudes_[y].x, step_.y}; }

 private:
  static std::vector<glm::vec2> circle(float start, float step, int count) {
    std::vector<glm::vec2> points(count);
    for (int i = 0; i < count; ++i)
      points[i] = {std::cos(start + (i + 0.5F) * step), std::sin(start + (i + 0.5F) * step)};
    return points;
  }

  glm::vec2 step_;
  std::vector<glm::vec2> longitudes_, latitudes_;
};

float brightness_of(const glm::vec3& color) { return color.r + color.g + color.b; }

/// Sums over texels.
struct Sums {
  glm::dvec3 moment{0};  ///< Direction times brightness. Its square may not fit in a float.
  glm::vec3 energy{0};
  float area = 0;
};

template <class Channel, class Projection>
struct BranchBuilder {
  const Pixels<Channel>& pixels;
  const Projection& projection;
  float leaf_width;
  Branch& branch;

  /// Adds the nodes for the texels from `low` up to `high`.
  Sums add(glm::ivec2 low, glm::ivec2 high) const {
    const glm::ivec2 count = high - low, middle = low + count / 2;
    const glm::vec2 angles = glm::vec2(count) * projection.texel_angles(middle.x, middle.y);
    const int axis = count.y == 1 || (count.x > 1 && angles.x > angles.y) ? 0 : 1;
    const std::size_t index = branch.size();
    branch.emplace_back();
    const Sums sums = count[axis] > 1 && angles[axis] > leaf_width ? add_halves(low, high, axis) : sum(low, high);
    branch[index] = {{glm::normalize(sums.moment), sums.area, sums.energy},
                     std::max(angles.x, angles.y),
                     static_cast<int>(branch.size() - index)};
    return sums;
  }

  Sums add_halves(glm::ivec2 low, glm::ivec2 high, int axis) const {
    glm::ivec2 first_high = high, second_low = low;
    first_high[axis] = second_low[axis] = (low[axis] + high[axis]) / 2;
    const Sums first = add(low, first_high), second = add(second_low, high);
    return {first.moment + second.moment, first.energy + second.energy, first.area + second.area};
  }

  Sums sum(glm::ivec2 low, glm::ivec2 high) const {
    constexpr float kFaint = 1e-20F;  // Black has a centre too.
    const LinearTexel<Channel> linear;
    glm::vec3 moment{0}, energy{0};
    float area = 0;
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) {
        const Footprint texel = projection.footprint(x, y);
        const glm::vec3 light = linear(pixels.at(x, y)) * texel.area;
        moment += texel.direction * (brightness_of(light) + kFaint);
        energy += light;
        area += texel.area;
      }
    }
    return {moment, energy, area};
  }
};

/// Cuts the picture into `cuts` columns and rows of branches.
template <class Projection>
void grow(const Picture& picture, const Projection& projection, glm::ivec2 cuts, float leaf_width, Branch* branches) {
  const glm::ivec2 size{width_of(picture), height_of(picture)};
  tbb::parallel_for(0, cuts.x * cuts.y, [&](int index) {
    const glm::ivec2 place{index % cuts.x, index / cuts.x};
    const auto build = [&]<class Channel>(const Pixels<Channel>& pixels) {
      BranchBuilder<Channel, Projection>{pixels, projection, leaf_width, branches[index]}.add(
          size * place / cuts, size * (place + 1) / cuts);
    };
    std::visit(build, picture);
  });
}

void widen_bright_nodes(LightTree& tree) {
  float total = 0;
  for (const Branch& branch : tree.branches) total += brightness_of(branch[0].patch.energy);
  if (total == 0) return;
  tbb::parallel_for(std::size_t{0}, tree.branches.size(), [&](std::size_t index) {
    for (LightTree::Node& node : tree.branches[index]) {
      node.reach *= 1 + kBrightReach * std::sqrt(brightness_of(node.patch.energy) / total);
    }
  });
}

}  // namespace

LightTree make_light_tree(const Surroundings& surroundings, Axes axes, float leaf_width) {
  const float least_resolution = std::max<float>(kRightAngle / leaf_width, 2 * kBranchesAlongARightAngle);
  if (resolution_of(surroundings) < least_resolution) {
    const int size = static_cast<int>(least_resolution) + 1;
    return make_light_tree(resampled_cubemap(surroundings, axes, size, axes), axes, leaf_width);
  }
  LightTree tree;
  if (const auto* cubemap = std::get_if<Cubemap>(&surroundings)) {
    const glm::ivec2 cuts{kBranchesAlongARightAngle};
    tree.branches.resize(kCubeFaces * cuts.x * cuts.y);
    tbb::parallel_for(0, kCubeFaces, [&](int face) {
      grow(cubemap->faces[face], FaceProjection(kFaces[face].flipped(axis_signs(axes)), cubemap->size()), cuts,
           leaf_width, &tree.branches[face * cuts.x * cuts.y]);
    });
  } else {
    const Picture& picture = std::get<Panorama>(surroundings).picture;
    const glm::ivec2 cuts = glm::ivec2(4, 2) * kBranchesAlongARightAngle;
    tree.branches.resize(cuts.x * cuts.y);
    grow(picture, PanoramaProjection(width_of(picture), height_of(picture)), cuts, leaf_width, tree.branches.data());
  }
  widen_bright_nodes(tree);
  return tree;
}

}  // namespace specula
