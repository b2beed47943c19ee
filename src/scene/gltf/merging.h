#pragma once

#include <vector>

#include "scene/mesh.h"

namespace specula::gltf {

/// A primitive's mesh, which has no parts and one index for all attributes, and its material's slot.
struct Piece {
  Mesh mesh;
  int slot = 0;
};

/// One mesh, bounded and recentred, with a part for each slot. Where only some pieces have an attribute, the others get
/// a value with no effect; tangents are kept only if all have them.
Mesh merged(std::vector<Piece> pieces);

}  // namespace specula::gltf
