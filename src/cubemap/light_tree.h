#pragma once

#include <vector>

#include "cubemap/surroundings.h"

namespace specula {

/// A part of the sky, taken as one distant light.
struct Patch {
  glm::vec3 direction{0};  ///< Of unit length and in the world's axes: the centre of its brightness.
  float area = 0;          ///< A solid angle.
  glm::vec3 energy{0};     ///< Its light, integrated over that.
};

/// The sky cut in halves, and those in halves, and so on. Every texel counts once, however small and bright it is.
struct LightTree {
  struct Node {
    Patch patch;
    float reach = 0;  ///< An angle: its width, made greater by its share of the sky's light.
    int nodes = 1;    ///< Itself and those below it, which follow it.
  };

  /// The sky's first cut is into about a hundred branches, each listed depth first.
  std::vector<std::vector<Node>> branches;
};

/// No leaf is wider than the angle `leaf_width`. `axes` says how a Cubemap lies.
LightTree make_light_tree(const Surroundings& surroundings, Axes axes, float leaf_width);

}  // namespace specula
