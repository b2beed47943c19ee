#include "render/simd/bins.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <tuple>

#include "render/simd/edges.h"
#include "render/simd/extent.h"
#include "world/simd/triangles.h"

namespace specula::SPECULA_ISA {
namespace {

/// A cluster that spreads over more tiles than this is binned triangle by triangle.
constexpr int kMostTilesForACluster = 4;
constexpr std::size_t kClustersInATask = 512;

/// One thread's binning of one part.
class PartBinner {
 public:
  PartBinner(const Pass& pass, const TileRange& tiles, int part, const glm::mat4& pixel_from_mesh,
             std::vector<std::vector<BinEntry>>& bins)
      : pass_(pass), tiles_(tiles), part_(part), pixel_from_mesh_(pixel_from_mesh), bins_(bins) {}

  /// Bins up to a vector of clusters.
  void add(std::span<const Cluster> clusters) {
    const auto cluster = [&](int lane) { return &clusters[std::min<std::size_t>(lane, clusters.size() - 1)]; };
    const Extent extent = extent_of(gather_records([&](int lane) { return &cluster(lane)->low.x; }).xyz,
                                    gather_records([&](int lane) { return &cluster(lane)->high.x; }).xyz);
    const Mask seen = extent.visible & Mask::first(static_cast<int>(clusters.size()));
    if (!any(seen)) return;
    const PerLane<float> nearness = nearest_of(extent);
    const PixelRanges ranges = extent.pixels();
    for_each_lane(seen, [&](int lane) {
      const Cluster& one = clusters[lane];
      const BinEntry entry{~0ULL >> (Cluster::kTriangles - one.count), one.first, part_, nearness[lane]};
      if (tiles_of(ranges.first(lane), ranges.last(lane)).count() <= kMostTilesForACluster) {
        spread(entry, ranges.first(lane), ranges.last(lane), nullptr);
      } else {
        add_triangles(one, entry);
      }
    });
  }

  bool sees(const Box<float>& box) const { return any(extent_of(box.low, box.high).visible); }

 private:
  float near() const { return static_cast<float>(pass_.view.near); }

  PerLane<float> nearest_of(const Extent& extent) const {
    const Float nearest = nearness_from_depth(max(extent.least_depth, near()), pass_.view.parallel.has_value());
    return mul_add(abs(nearest), 1e-5F, nearest).values();
  }

  /// In the whole picture, so that a region's tiles get the same entries as they would in it.
  template <std::size_t Count>
  HWY_INLINE Extent extent_of(const std::array<Projected, Count>& corners) const {
    return {corners, glm::vec2(-1), pass_.view.size + 1, near()};
  }

  Extent extent_of(const Vec3& low, const Vec3& high) const {
    std::array<Projected, 8> corners;
    for (int corner = 0; corner < 8; ++corner) {
      corners[corner] = project(
          pixel_from_mesh_,
          {(corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y, (corner & 4) != 0 ? high.z : low.z});
    }
    return extent_of(corners);
  }

  static TileRange tiles_of(glm::ivec2 first_pixel, glm::ivec2 last_pixel) {
    return {glm::max(first_pixel - 1, 0) / kTileStride, (last_pixel + 1) / kTileStride};
  }

  void add_triangles(const Cluster& cluster, BinEntry entry) {
    const Mesh& mesh = *pass_.world.geometry_of(pass_.world.parts[part_]).mesh;
    for (std::uint32_t done = 0; done < cluster.count; done += kLanes) {
      const std::uint32_t count = std::min<std::uint32_t>(kLanes, cluster.count - done);
      const ProjectedTriangles corners =
          project(pixel_from_mesh_, Triangles::run(mesh, cluster.first + done, count).positions(), {0, 0});
      const Extent extent = extent_of(corners);
      const PixelRanges ranges = extent.pixels();
      const PerLane<float> nearness = nearest_of(extent);
      for_each_lane(extent.visible & Mask::first(static_cast<int>(count)), [&](int lane) {
        if (pass_.world.parts[part_].opacity.cut_out) {
          // Its samples are costly to test, so each triangle is sorted on its own.
          entry = {1, cluster.first + done + lane, part_, nearness[lane]};
        } else {
          entry.triangles = 1ULL << (done + lane);
        }
        const bool large = tiles_of(ranges.first(lane), ranges.last(lane)).count() > kMostTilesForACluster;
        if (!large) return spread(entry, ranges.first(lane), ranges.last(lane), nullptr);
        const Edges edges = Edges::of(corners, pass_.view.parallel.has_value()).only(lane);
        spread(entry, ranges.first(lane), ranges.last(lane), &edges);
      });
    }
  }

  /// Puts the entry in each tile that has any of the pixels, and that the edges, if given, may touch.
  void spread(BinEntry entry, glm::ivec2 first_pixel, glm::ivec2 last_pixel, const Edges* edges) {
    const auto [first, last] = tiles_of(first_pixel, last_pixel).within(tiles_);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const glm::ivec2 origin = tile_origin({x, y});
        const glm::vec2 centre = origin + kTileSide / 2;
        if (edges != nullptr && !any(edges->reaches({centre.x, centre.y}, glm::vec2(kTileSide / 2.F + 1)))) continue;
        entry.first_pixel = glm::max(first_pixel - origin, 0);
        entry.last_pixel = glm::min(last_pixel - origin, kTileSide - 1);
        append(bins_[tiles_.index_of({x, y})], entry);
      }
    }
  }

  static void append(std::vector<BinEntry>& bin, const BinEntry& entry) {
    if (bin.empty() || bin.back().first != entry.first || bin.back().part != entry.part) return bin.push_back(entry);
    BinEntry& same_cluster = bin.back();
    same_cluster.triangles |= entry.triangles;
    same_cluster.first_pixel = glm::min(same_cluster.first_pixel, entry.first_pixel);
    same_cluster.last_pixel = glm::max(same_cluster.last_pixel, entry.last_pixel);
  }

  const Pass& pass_;
  const TileRange& tiles_;
  int part_;
  const glm::mat4& pixel_from_mesh_;
  std::vector<std::vector<BinEntry>>& bins_;
};

}  // namespace

Bins::Bins(const Pass& pass, const TileRange& tiles)
    : tiles_(tiles), pixel_from_mesh_(pass.world.instances.size()), by_thread_(tiles.count()) {
  const World& world = pass.world;
  const glm::dmat4 pixel_from_world = pass.view.pixel_from_world();
  tbb::parallel_for(std::size_t{0}, world.instances.size(), [&](std::size_t index) {
    pixel_from_mesh_[index] = pixel_from_world * glm::dmat4(world.instances[index].world_from_mesh);
  });

  tbb::parallel_for(0, static_cast<int>(world.parts.size()), [&](int index) {
    const Part& part = world.parts[index];
    if (part.opacity.hidden || (!pass.first_presence.empty() && pass.first_presence[part.body] != Presence::shown))
      return;
    if (pass.window && part.mirror == pass.window->mirror) return;
    const Geometry& geometry = world.geometry_of(part);
    const auto binner = [&] { return PartBinner(pass, tiles_, index, pixel_from_mesh(part), by_thread_.local()); };
    if (!binner().sees(geometry.mesh->parts[part.mesh_part].bounds)) return;

    const std::span<const Cluster> clusters = geometry.clusters[part.mesh_part];
    const auto bin_range = [&](const tbb::blocked_range<std::size_t>& range) {
      PartBinner mine = binner();
      for (std::size_t first = range.begin(); first < range.end(); first += kLanes) {
        mine.add(clusters.subspan(first, std::min<std::size_t>(kLanes, range.end() - first)));
      }
    };
    const tbb::blocked_range<std::size_t> all(0, clusters.size(), kClustersInATask);
    all.is_divisible() ? tbb::parallel_for(all, bin_range) : bin_range(all);
  });
}

bool Bins::is_empty(glm::ivec2 tile) const {
  return std::all_of(by_thread_.begin(), by_thread_.end(),
                     [&](const auto& bins) { return bins[tiles_.index_of(tile)].empty(); });
}

void Bins::collect(glm::ivec2 tile, std::vector<BinEntry>& entries) const {
  entries.clear();
  for (const auto& bins : by_thread_) {
    const std::vector<BinEntry>& bin = bins[tiles_.index_of(tile)];
    entries.insert(entries.end(), bin.begin(), bin.end());
  }
  std::ranges::sort(entries, [](const BinEntry& a, const BinEntry& b) {
    return a.nearness != b.nearness ? a.nearness > b.nearness : std::tie(a.part, a.first) < std::tie(b.part, b.first);
  });
}

}  // namespace specula::SPECULA_ISA
