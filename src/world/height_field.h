#pragma once

#include "scene/texture.h"

namespace specula {

bool is_grey(const Picture& picture);

/// The normal map of a grey picture of heights, whose slope is 0.05 dh/duv. Its normals are not of unit length.
Image normals_of_heights(const Picture& heights, const std::array<Wrap, 2>& wrap);

}  // namespace specula
