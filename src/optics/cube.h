#pragma once

#include <glm/glm.hpp>

#include <array>
#include <string_view>

namespace specula {

constexpr int kCubeFaces = 6;
constexpr std::array<std::string_view, kCubeFaces> kFaceNames{"px", "nx", "py", "ny", "pz", "nz"};

/// A face's point (a right, b down, both from -1 to 1) has the direction `centre + a * right + b * down`.
struct CubeFace {
  glm::vec3 centre, right, down;

  /// The direction, not of unit length, of a place in a face of `size` texels a side, from its top-left corner.
  glm::vec3 direction_at(glm::vec2 place, int size) const {
    const glm::vec2 point = place * (2.F / size) - 1.F;
    return centre + point.x * right + point.y * down;
  }
  /// The face with its directions multiplied by axis_signs.
  CubeFace flipped(const glm::vec3& signs) const { return {centre * signs, right * signs, down * signs}; }
};

/// The faces as OpenGL, Vulkan, Direct3D, KTX2 and DDS have them.
constexpr std::array<CubeFace, kCubeFaces> kFaces{{
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
}};

/// How a cubemap's left-handed space lies in the world.
enum class Axes { flip_x, direct, flip_z };
constexpr std::array<std::string_view, 3> kAxesNames{"flip-x", "direct", "flip-z"};

/// Multiply a direction by this to take it from the cube to the world, or back.
constexpr glm::vec3 axis_signs(Axes axes) { return {axes == Axes::flip_x ? -1 : 1, 1, axes == Axes::flip_z ? -1 : 1}; }

}  // namespace specula
