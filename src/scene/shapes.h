#pragma once

#include "scene/scene.h"

namespace specula {

/// The shape's triangles, with UVs and true normals. A round shape has `segments` (a multiple of 4) round its largest
/// circle, and is no coarser elsewhere. Corners that meet have the same position, bit for bit.
Mesh tessellate(const Shape& shape, int segments);

/// The box round the true shape.
Bounds bounds_of(const Shape& shape);

}  // namespace specula
