#include <tbb/parallel_for.h>

#include "world/geometry.h"
#include "world/simd/triangles.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

Int facing_of(const std::array<Vec3, 3>& corners) {
  const Vec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec3 normal = normalize(area / max(max_component(abs(area)), 1e-37F));
  const auto byte = [](Float component) { return to_int(floor(mul_add(component, 127.F, 0.5F))) & 0xFF; };
  return byte(normal.x) | (byte(normal.y) << 8) | (byte(normal.z) << 16);
}

Cluster survey_cluster(Geometry& geometry, std::uint32_t first, std::uint32_t count) {
  const Box<float> nothing;
  Vec3 low = nothing.low, high = nothing.high;
  for (std::uint32_t done = 0; done < count; done += kLanes) {
    const std::uint32_t lanes = std::min<std::uint32_t>(kLanes, count - done);
    const std::array<Vec3, 3> corners = Triangles::run(*geometry.mesh, first + done, lanes).positions();
    low = min(min(low, corners[0]), min(corners[1], corners[2]));
    high = max(max(high, corners[0]), max(corners[1], corners[2]));
    std::copy_n(facing_of(corners).values().begin(), lanes, &geometry.facings[first + done]);
  }
  return {{min_of_lanes(low.x), min_of_lanes(low.y), min_of_lanes(low.z)},
          first,
          {max_of_lanes(high.x), max_of_lanes(high.y), max_of_lanes(high.z)},
          count};
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void survey_triangles<kIsa>(Geometry& geometry) {
  constexpr std::uint32_t kClustersInATask = 64;
  const Mesh& mesh = *geometry.mesh;
  geometry.facings.resize(mesh.triangles.size());
  geometry.clusters.resize(mesh.parts.size());
  tbb::parallel_for(std::size_t{0}, mesh.parts.size(), [&](std::size_t index) {
    const MeshPart& part = mesh.parts[index];
    Buffer<Cluster>& clusters = geometry.clusters[index];
    clusters.resize((part.count + Cluster::kTriangles - 1) / Cluster::kTriangles);
    tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, clusters.size(), kClustersInATask), [&](const auto& range) {
      for (std::uint32_t cluster = range.begin(); cluster != range.end(); ++cluster) {
        const std::uint32_t before = cluster * Cluster::kTriangles;
        clusters[cluster] = SPECULA_ISA::survey_cluster(geometry, part.first + before,
                                                        std::min(Cluster::kTriangles, part.count - before));
      }
    });
  });
}

}  // namespace specula
