#include "render/simd/lamps.h"

#include "base/simd/functions.h"
#include "optics/disc_points.h"
#include "optics/simd/scattering.h"

namespace specula::SPECULA_ISA {
namespace {

constexpr int kPenumbraRays = 96;
constexpr int kOuterScouts = 4, kInnerScouts = 16;

/// A faceted mesh would shadow its own smooth shading near the terminator, so rays start from the smooth surface there.
Vec3 shadow_origin(const Surface& surface, const Vec3& direction, Mask lanes) {
  const Vec3 origin = surface.start_towards(surface.face_normal);
  if (!surface.is_curved()) return origin;
  const Float grazing = saturate(3.F - 5.F * dot(surface.smooth_normal, direction));
  return any(lanes & (grazing > 0.F)) ? mul_add(surface.bulge(), grazing, origin) : origin;
}

/// Where each lane aims in each round. First come the corners of a square round the lamp, so that a lane finds any
/// straight edge by itself. Then the lanes share out spots inside it, for thinner things.
std::array<Vec2, kOuterScouts + kInnerScouts> make_scouts() {
  std::array<Vec2, kOuterScouts + kInnerScouts> rounds;
  for (int round = 0; round < kOuterScouts; ++round) {
    const Float angle = (Float::iota() * (1.F / kLanes) + static_cast<float>(round)) * (2 * kPi / kOuterScouts);
    rounds[round] = Vec2{cos(angle), sin(angle)} * (1 / std::cos(kPi / kOuterScouts));
  }
  const std::vector<glm::vec2> inside = disc_points(kInnerScouts);
  for (int round = 0; round < kInnerScouts; ++round) {
    const auto spot = [&](int lane) { return inside[(round + lane * kInnerScouts / kLanes) % kInnerScouts]; };
    rounds[kOuterScouts + round] = {Float::generate([&](int lane) { return spot(lane).x; }),
                                    Float::generate([&](int lane) { return spot(lane).y; })};
  }
  return rounds;
}

/// Every point aims at the same spots of the lamp, so a penumbra has no noise. A few scouts first look whether the
/// packet is in one at all.
template <class Trace>
Vec3 soft_share(const Shading& at, Mask lanes, Trace trace) {
  static const auto scouts = make_scouts();
  static const std::vector<glm::vec2> spots = disc_points(kPenumbraRays);
  const int rounds = kOuterScouts + (all(lanes) ? kInnerScouts / kLanes : kInnerScouts / 4);
  Vec3 first(0.F);
  bool agreed = true;
  for (int round = 0; round < rounds && agreed; ++round) {
    const Vec3 share = trace(scouts[round]);
    if (round == 0) first = share[first_lane(lanes)];
    agreed = !any(lanes & (max_component(abs(share - first)) > 1e-3F));
  }
  if (agreed) return first;

  // Among the many rays of a rough surface, a coarser penumbra does not show.
  const int stride = at.path.scattered ? 7 : 1;
  Vec3 sum(0.F);
  float count = 0;
  for (int index = 0; index < kPenumbraRays; index += stride, ++count) sum += trace({spots[index].x, spots[index].y});
  return sum / count;
}

}  // namespace

Incidence incidence_of(const Lamp& lamp, const Vec3& position) {
  if (lamp.directional) return {lamp.towards, lamp.size, lamp.light};
  const Vec3 offset = Vec3(lamp.position) - position;
  const Float distance = max(length(offset), 1e-12F), inverse = 1.F / distance;
  const Vec3 direction = offset * inverse;
  const Float cone = square(saturate(mul_add(dot(direction, lamp.towards), lamp.cone_scale, lamp.cone_offset)));
  const Float fade = saturate(1.F - square(square(distance * lamp.inverse_range)));
  return {direction, inverse * lamp.size, Vec3(lamp.light) * (cone * fade * square(inverse))};
}

Vec3 unblocked_share(const Shading& at, const Lamp& lamp, const Incidence& incidence, Mask lanes) {
  if (!lamp.shadows) return Vec3(1.F);
  const Vec3 origin = shadow_origin(at.surface, incidence.direction, lanes);
  // A lamp may sit right on a ceiling.
  Segments to_centre = lamp.directional ? Segments{origin, incidence.direction}
                                        : Segments{origin, Vec3(lamp.position) - origin, 0.F, 0.9999F};
  if (lamp.size == 0) {
    to_centre.sun = lamp.grid.get();
    // Among triangles that are smaller than pixels, neighbouring rays have little of the BVH in common.
    to_centre.coherent = at.pass.world.instanced_triangles < 2.0 * at.pass.view.size.x * at.pass.view.size.y;
    return transmittance(at.pass.world, to_centre, lanes, at.pass.presence);
  }

  const Basis disc(incidence.direction);
  return soft_share(at, lanes, [&](const Vec2& spot) {
    Segments ray = to_centre;
    ray.direction += disc.to_world({spot.x * lamp.size, spot.y * lamp.size, 0.F});
    // The cosine has dimmed a lamp that is setting, so its part below the horizon counts as its mirror image above.
    const Float height = dot(ray.direction, at.surface.smooth_normal);
    const Mask sunk = (height < 0.F) & (dot(incidence.direction, at.surface.smooth_normal) > 0.F);
    ray.direction = mul_add(at.surface.smooth_normal, select(sunk, -2.F * height, 0.F), ray.direction);
    return transmittance(at.pass.world, ray, lanes, at.pass.presence);
  });
}

}  // namespace specula::SPECULA_ISA
