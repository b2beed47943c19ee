// The core: from a packet of hits to light. Materials call back into it for what their rays see.
#pragma once

#include "render/simd/radiance.h"
#include "render/simd/surface.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// What has happened to a packet's rays on their way from the eye.
struct Path {
  /// The view whose rays these still are: the pass's, or one reflected in flat mirrors. Null once they have bent.
  const View* view = nullptr;
  int bounces = 0;
  int layers = 0;  ///< Panes passed through, which are no bounces.
  /// They have only passed through things, so past everything lies the picture's background.
  bool to_background = true;
  /// They are among many that a rough surface sent, and must not split again.
  bool scattered = false;
  const PassedBody* passed = nullptr;
  Float weight = 1.F;  ///< The most that they can add to their pixels.

  /// One for each surface still to come, so that each finds the facets that it needed last time.
  std::span<FacetMemory> memories;

  /// After a bounce that keeps `share` of the light.
  Path bounced(Float share, const View* new_view = nullptr) const {
    return {new_view, bounces + 1, layers, false, scattered, nullptr, weight * saturate(share), later_memories()};
  }
  /// After a pane that passes `share` of the light.
  Path continued(Float share) const {
    return {view, bounces, layers + 1, to_background, scattered, passed, weight * saturate(share), later_memories()};
  }
  std::span<FacetMemory> later_memories() const { return memories.subspan(memories.empty() ? 0 : 1); }
};

/// All that a material is given.
struct Shading {
  const Pass& pass;
  const Path& path;
  const Rays& rays;
  const Surface& surface;
  Mask active;

  /// n.v
  Float facing(const Vec3& normal) const { return saturate(-dot(rays.direction, normal)); }
  bool in_first_view() const { return path.view == &pass.view; }
};

/// The light from points of one part.
Radiance shade_part(const Pass& pass, const Path& path, const Rays& rays, int part, Int triangle, Float distance,
                    Mask active);

/// The light from hits on any parts, or on none.
Radiance shade_hits(const Pass& pass, const Path& path, const Rays& rays, const Hits& hits, Mask active);

/// What the rays meet: nothing, so that the sky shows, if they are past the depth or too faint to matter.
Hits next_hits(const Pass& pass, const Path& path, const Rays& rays, Mask active, const Float* layers_done = nullptr);

/// What the rays see.
inline Radiance follow(const Pass& pass, const Path& path, const Rays& rays, Mask active,
                       const Float* layers_done = nullptr) {
  return shade_hits(pass, path, rays, next_hits(pass, path, rays, active, layers_done), active);
}

/// What is seen through a thin surface in `direction`, even if it lies flush against the surface's back.
Radiance look_through(const Shading& at, const Path& path, const Vec3& direction, Float spread, Mask lanes);

Radiance shade(const Unlit& unlit, const Shading& at);
Radiance shade(const Diffuse& diffuse, const Shading& at);
Radiance shade(const Mirror& mirror, const Shading& at);
Radiance shade(const CubeLookUp& look_up, const Shading& at);
Radiance shade(const Glass& glass, const Shading& at);
Radiance shade(const Pbr& pbr, const Shading& at);
Radiance shade(const Ground& ground, const Shading& at);

}  // namespace specula::SPECULA_ISA
