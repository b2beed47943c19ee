#include "world/bvh.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <new>

#include "base/error.h"

namespace specula {
namespace {

#if SPECULA_EMBREE >= 4
constexpr RTCSceneFlags kRayFilters = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;
#else
constexpr RTCSceneFlags kRayFilters = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;
#endif

void attach(RTCScene tree, RTCGeometry geometry, unsigned index) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(tree, geometry, index);
  rtcReleaseGeometry(geometry);
}

}  // namespace

// Embree's AVX-512 code is no faster here, and GCC is known to miscompile it.
Bvh::Bvh(const World& world, bool thorough) : device_(rtcNewDevice("max_isa=avx2")), meshes_(world.geometries.size()) {
  const RTCBuildQuality quality = thorough ? RTC_BUILD_QUALITY_MEDIUM : RTC_BUILD_QUALITY_LOW;
  check();
  tbb::parallel_for(std::size_t{0}, meshes_.size(),
                    [&](std::size_t index) { meshes_[index] = mesh_tree(*world.geometries[index].mesh, quality); });

  const std::size_t count = world.instances.size();
  std::vector<bool> casts(count), has_glass(count);
  for (const Part& part : world.parts) {
    casts[part.instance] = world.instances[part.instance].casts_shadow;
    if (reads_color_buffer(world.bodies[part.body])) has_glass[part.instance] = true;
  }
  everything_ = top_level(world, std::vector<bool>(count, true));
  if (std::find(casts.begin(), casts.end(), false) != casts.end()) casters_ = top_level(world, casts);
  if (std::ranges::count_if(world.bodies, reads_color_buffer) > 1) glass_ = top_level(world, has_glass);
}

Bvh::Tree Bvh::new_tree(RTCBuildQuality quality) const {
  Tree tree(rtcNewScene(device_.get()));
  check();
  // Without the robust flag, rays leak through shared edges.
  rtcSetSceneFlags(tree.get(), static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_ROBUST | kRayFilters));
  rtcSetSceneBuildQuality(tree.get(), quality);
  return tree;
}

// A low-quality tree is the same on every run only if it holds one geometry, so each mesh is one, whatever its parts.
Bvh::Tree Bvh::mesh_tree(const Mesh& mesh, RTCBuildQuality quality) const {
  Tree tree = new_tree(quality);
  RTCGeometry triangles = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetGeometryBuildQuality(triangles, quality);
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.positions.data(), 0,
                             sizeof(glm::vec3), mesh.positions.size());
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.triangles.data(), 0,
                             sizeof(glm::uvec3), mesh.triangles.size());
  attach(tree.get(), triangles, 0);
  rtcCommitScene(tree.get());
  check();
  return tree;
}

Bvh::Tree Bvh::top_level(const World& world, const std::vector<bool>& included) const {
  Tree tree = new_tree(RTC_BUILD_QUALITY_MEDIUM);
  for (unsigned index = 0; index < world.instances.size(); ++index) {
    if (!included[index]) continue;
    const Instance& placed = world.instances[index];
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, meshes_[placed.geometry].get());
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &placed.world_from_mesh);
    attach(tree.get(), instance, index);
  }
  rtcCommitScene(tree.get());
  check();
  return tree;
}

void Bvh::check() const {
  const RTCError error = rtcGetDeviceError(device_.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw Error("Embree could not build the scene: error " + std::to_string(error));
}

const Bvh& LazyBvh::of(const World& world) {
  tbb::collaborative_call_once(built_, [&] { bvh_.emplace(world, thorough_); });
  return *bvh_;
}

}  // namespace specula
