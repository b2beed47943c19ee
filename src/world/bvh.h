#pragma once

#if SPECULA_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <tbb/collaborative_call_once.h>

#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include "world/world.h"

namespace specula {

/// Embree's trees over a world: one for each geometry, and a top level for each kind of ray. An instance has the same
/// index in all of them.
class Bvh {
 public:
  /// `thorough` trees take three times as long to build, and up to a tenth less to search.
  Bvh(const World& world, bool thorough);

  RTCScene everything() const { return everything_.get(); }
  RTCScene casters() const { return casters_ ? casters_.get() : everything(); }
  /// The instances with glass that reads the colour buffer. Null unless one such body could lie behind another.
  RTCScene glass() const { return glass_.get(); }

 private:
  struct Release {
    void operator()(RTCDevice device) const { rtcReleaseDevice(device); }
    void operator()(RTCScene scene) const { rtcReleaseScene(scene); }
  };
  using Tree = std::unique_ptr<std::remove_pointer_t<RTCScene>, Release>;

  Tree new_tree(RTCBuildQuality quality) const;
  Tree mesh_tree(const Mesh& mesh, RTCBuildQuality quality) const;
  Tree top_level(const World& world, const std::vector<bool>& included) const;
  void check() const;

  std::unique_ptr<std::remove_pointer_t<RTCDevice>, Release> device_;
  std::vector<Tree> meshes_;
  Tree everything_, casters_, glass_;
};

/// A Bvh that is built when it is first wanted, which for some pictures is never.
class LazyBvh {
 public:
  explicit LazyBvh(bool thorough) : thorough_(thorough) {}

  /// Any number of threads may ask at once, always for the same world.
  const Bvh& of(const World& world);

 private:
  bool thorough_;
  tbb::collaborative_once_flag built_;
  std::optional<Bvh> bvh_;
};

}  // namespace specula
