// Where a plain mirror fills whole tiles, they are drawn from its view: rasterised, and shaded once a pixel.
#pragma once

#include <vector>

#include "render/tiles.h"

namespace specula {

struct LargeMirror {
  int part = 0;
  glm::vec3 tint{1};
  TileRange tiles;  ///< Of the whole picture. It shows in no others.
  Pass reflected;   ///< For visibility alone. Shading goes on in the parent's pass.
};

/// The mirrors whose views are worth rasterising. Each shows nothing but its view, times its tint.
std::vector<LargeMirror> large_mirrors(const Pass& pass);

}  // namespace specula
