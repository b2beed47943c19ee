#pragma once

#include "scene/mesh.h"

namespace specula {

/// Sets the bounds of each of the mesh's parts.
void bound_parts(Mesh& mesh);

/// The box round the mesh's parts, with its origin added.
Bounds bounds_of(const Mesh& mesh);

/// The origin to measure a mesh with these bounds from: zero, unless it lies so far off for its size that floats
/// would lose its detail.
glm::dvec3 origin_for(const Bounds& bounds);

/// Moves a far-off mesh's origin to its middle, so that later arithmetic in floats keeps what detail it has.
/// Its parts must be bounded, and stay so.
void recentre(Mesh& mesh);

}  // namespace specula
