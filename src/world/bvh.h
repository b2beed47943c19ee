#pragma once

#if SPECULA_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>
#include <type_traits>
#include <vector>

#include "world/world.h"

namespace specula {

/// Embree's trees over a world: one for each geometry, and a top level for each kind of ray. An instance has the same
/// index in all of them.
class Bvh {
 public:
  explicit Bvh(const World& world);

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
  Tree mesh_tree(const Mesh& mesh) const;
  Tree top_level(const World& world, const std::vector<bool>& included) const;
  void check() const;

  std::unique_ptr<std::remove_pointer_t<RTCDevice>, Release> device_;
  std::vector<Tree> meshes_;
  Tree everything_, casters_, glass_;
};

}  // namespace specula
