// Embree's packet calls, for either version of it, with a filter that works in lanes.
#pragma once

#include <type_traits>

#include "world/bvh.h"
#include "world/simd/trace.h"
#include "world/simd/triangles.h"

namespace specula::SPECULA_ISA {

using RayHitPacket = std::conditional_t<kLanes == 8, RTCRayHit8, RTCRayHit4>;

/// Hits that Embree has found on one part and may yet be told to ignore. Only `lanes` hold any, but all lanes name a
/// triangle of the part.
struct Candidates {
  Mask lanes;
  int part;
  Int triangle;
  Barycentric at;
  Float distance;
  Mask from_behind;
};

/// One query. `Filter` maps Candidates to the lanes that stop there.
template <class Filter>
class Packet {
 public:
  Packet(const World& world, const Segments& segments, Mask active, Filter* filter)
      : context_{{}, &world, filter}, coherent_(segments.coherent) {
    auto& ray = packet_.ray;
    store(segments.origin, ray.org_x, ray.org_y, ray.org_z);
    store(segments.direction, ray.dir_x, ray.dir_y, ray.dir_z);
    segments.near.store(ray.tnear);
    segments.far.store(ray.tfar);
    Float(0.F).store(ray.time);
    store(-1, ray.mask);
    store(Int::iota(), ray.id);
    store(0, ray.flags);
    // Embree takes neither NaN nor vast coordinates.
    const Mask sane = dot(abs(segments.origin) + abs(segments.direction), Vec3(1.F)) < 1e17F;
    select(active & sane & (segments.near <= segments.far), Int(-1), 0).store(valid_.data());
  }

  Hits intersect(RTCScene tree) {
    store(kNoPart, packet_.hit.geomID);
    store(kNoPart, packet_.hit.instID[0]);
    call<true>(tree, &packet_);
    const Int triangle = load(packet_.hit.primID);
    const Int instance = select(load(packet_.hit.geomID) == kNoPart, Int(kNoPart), load(packet_.hit.instID[0]));
    return {parts_of(*context_.world, instance, triangle), triangle, Float::load(packet_.ray.tfar)};
  }

  Mask occluded(RTCScene tree) {
    call<false>(tree, &packet_.ray);
    return (Float::load(packet_.ray.tfar) == -kNoEnd) & (Int::load(valid_.data()) != 0);
  }

 private:
#if SPECULA_EMBREE >= 4
  using EmbreeContext = RTCRayQueryContext;
#else
  using EmbreeContext = RTCIntersectContext;
#endif
  struct Context {
    EmbreeContext embree;
    const World* world;
    Filter* filter;
  };

  static void store(const Vec3& vector, float* x, float* y, float* z) {
    vector.x.store(x);
    vector.y.store(y);
    vector.z.store(z);
  }
  static void store(Int lanes, unsigned* values) { lanes.store(reinterpret_cast<std::int32_t*>(values)); }
  static Int load(const unsigned* values) { return Int::load(reinterpret_cast<const std::int32_t*>(values)); }

  static Int parts_of(const World& world, Int instance, Int triangle) {
    Int parts = kNoPart;
    for_each_distinct(instance, instance != kNoPart, [&](int index, Mask lanes) {
      const Geometry& geometry = world.geometries[world.instances[index].geometry];
      while (any(lanes)) {
        const int mesh_part = geometry.mesh->parts.size() == 1 ? 0 : geometry.part_of(triangle[first_lane(lanes)]);
        const MeshPart& run = geometry.mesh->parts[mesh_part];
        const Mask inside =
            lanes & ~(triangle < static_cast<int>(run.first)) & (triangle < static_cast<int>(run.first + run.count));
        parts = select(inside, Int(world.instances[index].first_part + mesh_part), parts);
        lanes &= ~inside;
      }
    });
    return parts;
  }

  template <bool Closest, class RayData>
  void call(RTCScene tree, RayData* rays) {
    const RTCFilterFunctionN filter = context_.filter != nullptr ? &filter_hits : nullptr;
#if SPECULA_EMBREE >= 4
    rtcInitRayQueryContext(&context_.embree);
    std::conditional_t<Closest, RTCIntersectArguments, RTCOccludedArguments> arguments{
        .flags = static_cast<RTCRayQueryFlags>((coherent_ ? RTC_RAY_QUERY_FLAG_COHERENT : 0) |
                                               (filter != nullptr ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0)),
        .feature_mask = RTC_FEATURE_FLAG_ALL,
        .context = &context_.embree,
        .filter = filter};
    const auto query = [&](auto function) { function(valid_.data(), tree, rays, &arguments); };
#else
    rtcInitIntersectContext(&context_.embree);
    if (coherent_) context_.embree.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    context_.embree.filter = filter;
    const auto query = [&](auto function) { function(valid_.data(), tree, &context_.embree, rays); };
#endif
    if constexpr (Closest) {
      query(std::get<kLanes / 8>(std::pair(&rtcIntersect4, &rtcIntersect8)));
    } else {
      query(std::get<kLanes / 8>(std::pair(&rtcOccluded4, &rtcOccluded8)));
    }
  }

  /// Embree may hand over a whole packet or single rays, so each hit is moved to the lane that its ray came from.
  static void filter_hits(const RTCFilterFunctionNArguments* arguments) {
    const auto& context = *reinterpret_cast<const Context*>(arguments->context);
    RTCHitN* const hit = arguments->hit;
    RTCRayN* const ray = arguments->ray;
    const unsigned count = arguments->N;
    PerLane<std::int32_t> instance{}, triangle{};
    PerLane<float> u{}, v{}, distance{}, facing{};
    unsigned lanes = 0;
    for (unsigned index = 0; index < count; ++index) {
      if (arguments->valid[index] == 0) continue;
      const unsigned lane = RTCRayN_id(ray, count, index);
      lanes |= 1U << lane;
      instance[lane] = static_cast<std::int32_t>(RTCHitN_instID(hit, count, index, 0));
      triangle[lane] = static_cast<std::int32_t>(RTCHitN_primID(hit, count, index));
      u[lane] = RTCHitN_u(hit, count, index);
      v[lane] = RTCHitN_v(hit, count, index);
      distance[lane] = RTCRayN_tfar(ray, count, index);
      facing[lane] = RTCHitN_Ng_x(hit, count, index) * RTCRayN_dir_x(ray, count, index) +
                     RTCHitN_Ng_y(hit, count, index) * RTCRayN_dir_y(ray, count, index) +
                     RTCHitN_Ng_z(hit, count, index) * RTCRayN_dir_z(ray, count, index);
    }

    const Mask found = Mask::from_bits(lanes);
    const Int triangles = Int::load(triangle.data());
    const Int parts = parts_of(*context.world, select(found, Int::load(instance.data()), kNoPart), triangles);
    unsigned stopped = 0;
    for_each_distinct(parts, found, [&](int part, Mask group) {
      const Candidates candidates{group,
                                  part,
                                  select(group, triangles, triangle[first_lane(group)]),
                                  {Float::load(u.data()), Float::load(v.data())},
                                  Float::load(distance.data()),
                                  Float::load(facing.data()) > 0.F};
      stopped |= ((*context.filter)(candidates)&group).bits();
    });
    for (unsigned index = 0; index < count; ++index) {
      if (arguments->valid[index] != 0 && (stopped >> RTCRayN_id(ray, count, index) & 1U) == 0)
        arguments->valid[index] = 0;
    }
  }

  Context context_;
  bool coherent_;
  alignas(sizeof(Int)) PerLane<std::int32_t> valid_;
  RayHitPacket packet_;
};

}  // namespace specula::SPECULA_ISA
