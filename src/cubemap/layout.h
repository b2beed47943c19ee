// Ways to store a cubemap in pictures. All of them move texels and change none.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "cubemap/surroundings.h"

namespace specula {

enum class Layout { faces, cross, vcross, strip, grid, equirect };
constexpr std::array<std::string_view, 6> kLayoutNames{"faces", "cross", "vcross", "strip", "grid", "equirect"};

/// The columns and rows of the one picture, or of each of the six, that stores faces of this size.
glm::ivec2 picture_size(Layout layout, int face_size);

/// The one-picture layout that has these proportions.
std::optional<Layout> layout_of(glm::ivec2 size);

/// The faces as a cross, a strip or a grid. Unused squares are black.
Picture packed(const Cubemap& cubemap, Layout layout);
Cubemap unpacked(const Picture& picture, Layout layout);

/// The same surroundings, stored with other axes.
Cubemap reoriented(Cubemap cubemap, Axes from, Axes to);

/// The picture with its centre turned to face this many right angles from +X towards +Z. Four divides its width.
Picture turned(Panorama panorama, int right_angles);

}  // namespace specula
