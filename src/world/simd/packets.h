// Embree's packet calls, for either version of it, with a filter that works in lanes.
#pragma once

#include <algorithm>
#include <tuple>
#include <type_traits>

#include "world/bvh.h"
#include "world/simd/candidates.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// Wider lanes go in several packets. Embree's own packets of 16 can loop for ever where GCC has compiled it.
constexpr int kPacketRays = std::min(kLanes, 8), kPackets = kLanes / kPacketRays;
using RayHitPacket = std::conditional_t<kPacketRays == 8, RTCRayHit8, RTCRayHit4>;

/// One query. `Filter` maps Candidates to the lanes that stop there.
template <class Filter>
class Packet {
 public:
  Packet(const World& world, const Segments& segments, Mask active, Filter* filter)
      : context_{{}, &world, filter}, coherent_(segments.coherent) {
    store(segments.origin.x, &Ray::org_x);
    store(segments.origin.y, &Ray::org_y);
    store(segments.origin.z, &Ray::org_z);
    store(segments.direction.x, &Ray::dir_x);
    store(segments.direction.y, &Ray::dir_y);
    store(segments.direction.z, &Ray::dir_z);
    store(segments.near, &Ray::tnear);
    store(segments.far, &Ray::tfar);
    store(Float(0.F), &Ray::time);
    store(Int(-1), &Ray::mask);
    store(Int::iota(), &Ray::id);
    store(Int(0), &Ray::flags);
    // Embree takes neither NaN nor vast coordinates.
    const Mask sane = dot(abs(segments.origin) + abs(segments.direction), Vec3(1.F)) < 1e17F;
    valid_ = active & sane & (segments.near <= segments.far);
  }

  Hits intersect(RTCScene tree) {
    store(Int(kNoPart), &Hit::geomID);
    store(Int(kNoPart), &Hit::instID);
    call<true>(tree);
    const Int triangle = load<Int>(&Hit::primID);
    const Int instance = select(load<Int>(&Hit::geomID) == kNoPart, Int(kNoPart), load<Int>(&Hit::instID));
    return {parts_of(*context_.world, instance, triangle), triangle, load<Float>(&Ray::tfar)};
  }

  Mask occluded(RTCScene tree) {
    call<false>(tree);
    return (load<Float>(&Ray::tfar) == -kNoEnd) & valid_;
  }

 private:
  using Ray = decltype(RayHitPacket::ray);
  using Hit = decltype(RayHitPacket::hit);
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

  /// Where a packet keeps one of a ray's or a hit's values.
  template <class T, class Values, class Record>
  T* address_of(int packet, Values Record::*field) {
    return reinterpret_cast<T*>(&(std::get<Record&>(std::tie(packets_[packet].ray, packets_[packet].hit)).*field));
  }
  template <class T, class Field>
  HWY_INLINE void store(Lanes<T> lanes, Field field) {
    store_pieces<kPacketRays>(lanes.raw, typename Lanes<T>::Tag(),
                              [&](int packet) { return address_of<T>(packet, field); });
  }
  template <class Result, class Field>
  HWY_INLINE Result load(Field field) {
    using Tag = typename Result::Tag;
    return load_pieces<kPacketRays>(Tag(), [&](int packet) { return address_of<hn::TFromD<Tag>>(packet, field); });
  }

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

  template <bool Closest>
  void call(RTCScene tree) {
    const RTCFilterFunctionN filter = context_.filter != nullptr ? &filter_hits : nullptr;
#if SPECULA_EMBREE >= 4
    rtcInitRayQueryContext(&context_.embree);
    std::conditional_t<Closest, RTCIntersectArguments, RTCOccludedArguments> arguments{
        .flags = static_cast<RTCRayQueryFlags>((coherent_ ? RTC_RAY_QUERY_FLAG_COHERENT : 0) |
                                               (filter != nullptr ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0)),
        .feature_mask = RTC_FEATURE_FLAG_ALL,
        .context = &context_.embree,
        .filter = filter};
    const auto query = [&](auto function, const int* valid, auto* rays) { function(valid, tree, rays, &arguments); };
#else
    rtcInitIntersectContext(&context_.embree);
    if (coherent_) context_.embree.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    context_.embree.filter = filter;
    const auto query = [&](auto function, const int* valid, auto* rays) {
      function(valid, tree, &context_.embree, rays);
    };
#endif
    alignas(sizeof(Int)) const PerLane<std::int32_t> valid = select(valid_, Int(-1), 0).values();
    for (int packet = 0; packet < kPackets; ++packet) {
      const int first = packet * kPacketRays;
      if ((valid_.bits() >> first & ((1U << kPacketRays) - 1)) == 0) continue;
      if constexpr (Closest) {
        query(std::get<kPacketRays / 8>(std::pair(&rtcIntersect4, &rtcIntersect8)), &valid[first], &packets_[packet]);
      } else {
        query(std::get<kPacketRays / 8>(std::pair(&rtcOccluded4, &rtcOccluded8)), &valid[first], &packets_[packet].ray);
      }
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
  Mask valid_;
  std::array<RayHitPacket, kPackets> packets_;
};

}  // namespace specula::SPECULA_ISA
