#pragma once

#include <optional>

#include "render/pass.h"

namespace specula {

/// A shot of a world, with its view in the world's space.
struct Take {
  const World& world;
  const Captures& captures;
  Shot shot;
  std::vector<Presence> presence;  ///< For each body, or empty where all are shown.
  int bounces = 0;                 ///< Those that led to this view.
};

/// The one function that renders a view: its mirrors' textures, its occlusion, its colour buffer, then its picture.
Frame draw_view(const Take& take, const Progress& progress = {});

/// The picture that glass reads, or nothing if no such glass is in view.
std::optional<Frame> draw_without_glass(const Take& take);

/// The take of what a mirror shows, at `size`. Nothing, if the mirror is seen edge-on.
std::optional<Take> mirror_take(const Take& parent, const FlatMirror& mirror, glm::ivec2 size);

/// For each of the world's mirrors, whether the take sees it directly.
std::vector<bool> seen_mirrors(const Take& take);

}  // namespace specula
