#pragma once

#include <span>
#include <vector>

#include "cubemap/surroundings.h"
#include "render/renderer.h"

namespace specula {

/// A bake's six shots, in the order of the faces. With a `display` they give 8-bit pictures. What the scene's `probe`
/// hides is left out of them.
std::vector<Shot> cube_shots(const glm::dvec3& position, Axes axes, int size, std::optional<int> probe,
                             const std::optional<Display>& display);

struct CubeFrame {
  Cubemap cubemap;
  bool clipped = false;
};

/// Renders a cube's six shots side by side.
CubeFrame render_cube(const Renderer& renderer, std::span<const Shot> shots, const Progress& progress = {});

}  // namespace specula
