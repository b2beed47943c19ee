#include "world/simd/trace.h"

#include "world/simd/packets.h"
#include "world/simd/sun_rays.h"
#include "world/simd/texturing.h"

namespace specula::SPECULA_ISA {
namespace {

/// Says which of a ray's candidate hits it can see.
struct SightFilter {
  const World& world;
  const Exclusions& exclusions;
  bool only_glass = false;

  bool needed() const {
    const Opacity& some = world.any_part;
    return only_glass || some.hidden || some.one_sided || some.cut_out || !exclusions.presence.empty() ||
           exclusions.passed != nullptr || exclusions.layers_done != nullptr || exclusions.only_body;
  }

  bool excludes(int body) const {
    if (exclusions.only_body) return body != *exclusions.only_body;
    if (!exclusions.presence.empty() && exclusions.presence[body] != Presence::shown) return true;
    for (const PassedBody* passed = exclusions.passed; passed != nullptr; passed = passed->earlier) {
      if (passed->body == body) return true;
    }
    return only_glass && !reads_color_buffer(world.bodies[body]);
  }

  Mask operator()(const Candidates& candidates) const {
    const Part& part = world.parts[candidates.part];
    if (part.opacity.hidden || excludes(part.body)) return Mask::nowhere();
    Mask seen = candidates.lanes;
    if (part.opacity.one_sided) seen &= ~candidates.from_behind;
    if (exclusions.layers_done != nullptr && (part.opacity.blended || part.opacity.tinting)) {
      seen &= candidates.distance > *exclusions.layers_done;
    }
    if (part.opacity.cut_out && any(seen)) seen = survives_cut(world, part, candidates.triangle, candidates.at, seen);
    return seen;
  }
};

/// Stops shadow rays at what is opaque, and multiplies up what the rest lets through.
class ShadowFilter {
 public:
  ShadowFilter(const World& world, std::span<const Presence> presence) : world_(world), presence_(presence) {}

  bool needed() const {
    const Opacity& some = world_.any_part;
    return some.hidden || some.cut_out || some.blended || some.tinting || !presence_.empty();
  }
  Vec3 share() const {
    Vec3 product = share_;
    for (int slot = 0; slot < std::min(met_count_, kRemembered); ++slot) product = product * met_[slot].tint;
    return product;
  }

  Mask operator()(const Candidates& candidates) {
    const Part& part = world_.parts[candidates.part];
    const Opacity& opacity = part.opacity;
    if (opacity.hidden || (!presence_.empty() && presence_[part.body] == Presence::absent)) return Mask::nowhere();
    Mask lanes = candidates.lanes;
    if (opacity.cut_out) lanes = survives_cut(world_, part, candidates.triangle, candidates.at, lanes);
    if (!opacity.blended && !opacity.tinting) return lanes;

    if (!opacity.tinting) lanes = new_crossing(candidates, lanes);
    if (!any(lanes)) return lanes;
    Vec3 passing = opacity.tinting ? tint_at(world_, part, candidates.triangle, candidates.at) : Vec3(0.F);
    if (opacity.blended)
      passing = mix(Vec3(1.F), passing, saturate(alpha_at(world_, part, candidates.triangle, candidates.at)));
    if (opacity.tinting) {
      // Glass tints a light once, however many of its faces the ray crosses, and in whatever order they are found.
      Vec3& darkest = tint_of(part.body);
      darkest = select(lanes, min(darkest, passing), darkest);
    } else {
      share_ = select(lanes, share_ * passing, share_);
    }
    return lanes & (max_component(share()) < 1e-4F);
  }

 private:
  static constexpr int kRemembered = 16;

  struct Met {
    int body;
    Vec3 tint;
  };

  Vec3& tint_of(int body) {
    for (int slot = 0; slot < std::min(met_count_, kRemembered); ++slot) {
      if (met_[slot].body == body) return met_[slot].tint;
    }
    Met& oldest = met_[met_count_ % kRemembered];
    if (met_count_++ >= kRemembered) share_ = share_ * oldest.tint;
    oldest = {body, Vec3(1.F)};
    return oldest.tint;
  }

  /// A ray through a shared edge meets both triangles, but crosses the surface once.
  Mask new_crossing(const Candidates& candidates, Mask lanes) {
    const Mask fresh = lanes & (abs(candidates.distance - last_crossing_) > candidates.distance * 1e-5F);
    last_crossing_ = select(lanes, candidates.distance, last_crossing_);
    return fresh;
  }

  const World& world_;
  std::span<const Presence> presence_;
  Vec3 share_{1.F};
  Float last_crossing_ = -1.F;
  std::array<Met, kRemembered> met_;
  int met_count_ = 0;
};

}  // namespace

Hits closest_hits(const World& world, const Segments& segments, Mask active, const Exclusions& exclusions) {
  SightFilter filter{world, exclusions};
  return Packet(world, segments, active, filter.needed() ? &filter : nullptr)
      .intersect(world.bvh->of(world).everything());
}

Mask meets_glass(const World& world, const Segments& segments, Mask active, const Exclusions& exclusions) {
  if (world.bvh->of(world).glass() == nullptr) return Mask::nowhere();
  SightFilter filter{world, exclusions, true};
  return Packet(world, segments, active, &filter).occluded(world.bvh->of(world).glass());
}

Vec3 transmittance(const World& world, const Segments& segments, Mask active, std::span<const Presence> presence) {
  ShadowFilter filter(world, presence);
  ShadowFilter* const used = filter.needed() ? &filter : nullptr;
  auto [blocked, unknown] =
      segments.sun != nullptr ? search(*segments.sun, segments.origin, active, used) : SunSearch{.unknown = active};
  if (any(unknown)) blocked |= Packet(world, segments, unknown, used).occluded(world.bvh->of(world).casters());
  return select(blocked, Vec3(0.F), filter.share());
}

}  // namespace specula::SPECULA_ISA
