#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "optics/simd/scattering.h"
#include "world/simd/sun_rays.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// The room for entries.
constexpr std::size_t kMostEntriesForACaster = 3, kMostEntriesForACell = 16;
/// Their strips can be counted in 16 bits.
constexpr int kMostCellsAcross = 2000;
constexpr std::size_t kInATask = 2048;

using Range = tbb::blocked_range<std::size_t>;

/// A cluster of one part, and where its casters go.
struct Run {
  int part;
  std::uint32_t first, count, first_caster;
};

/// The strips that a caster may touch, both ends included. None, if it is seen edge-on.
struct Reach {
  glm::i16vec2 first, last;
  float top;

  Reach halved(int times) const { return {glm::ivec2(first) >> times, glm::ivec2(last) >> times, top}; }
  Reach cells() const { return halved(SunGrid::kStripBits); }
  std::size_t count() const { return static_cast<std::size_t>(last.x - first.x + 1) * (last.y - first.y + 1); }
  /// As SunGrid::strips has them.
  std::int32_t strips_in(glm::ivec2 cell) const {
    const auto bits = [&](int axis) {
      const int start = cell[axis] * SunGrid::kStrips;
      return (2U << std::min(last[axis] - start, SunGrid::kStrips - 1)) - (1U << std::max(first[axis] - start, 0));
    };
    return static_cast<std::int32_t>(bits(0) | bits(1) << SunGrid::kStrips);
  }
};

std::vector<Run> runs_of(const World& world) {
  std::vector<Run> runs;
  std::uint32_t casters = 0;
  for (int index = 0; index < std::ssize(world.parts); ++index) {
    const Part& part = world.parts[index];
    if (part.opacity.hidden || !world.instances[part.instance].casts_shadow) continue;
    for (const Cluster& cluster : world.geometry_of(part).clusters[part.mesh_part]) {
      runs.push_back({index, cluster.first, cluster.count, casters});
      casters += cluster.count;
    }
  }
  return runs;
}

glm::mat3 sun_space(const glm::vec3& towards) {
  const Basis basis{Vec3(towards)};
  return glm::transpose(
      glm::mat3(basis.to_world(glm::vec3(1, 0, 0))[0], basis.to_world(glm::vec3(0, 1, 0))[0], towards));
}

/// Lays square cells over where nearly all of a sample of the casters lie, so that a vast floor does not stretch them.
void lay_out(SunGrid& grid, const World& world, std::span<const Run> runs, std::size_t cells) {
  constexpr std::size_t kSample = 512, kOutliers = 2;
  std::array<std::array<float, kSample>, 2> sample;
  for (std::size_t index = 0; index < kSample; ++index) {
    const std::size_t caster = (2 * index + 1) * grid.casters.size() / (2 * kSample);
    const Run& run = *std::prev(std::ranges::upper_bound(runs, caster, {}, &Run::first_caster));
    const Part& part = world.parts[run.part];
    const Mesh& mesh = *world.geometry_of(part).mesh;
    const glm::vec3& corner =
        mesh.positions[mesh.triangles[run.first + caster - run.first_caster][static_cast<int>(index % 3)]];
    const glm::vec3 place =
        grid.sun_from_world * (world.instances[part.instance].world_from_mesh * glm::vec4(corner, 1));
    for (const int axis : {0, 1}) sample[axis][index] = std::isfinite(place[axis]) ? place[axis] : 0;
  }
  for (auto& values : sample) std::ranges::sort(values);
  const auto at = [&](std::size_t rank) { return glm::dvec2(sample[0][rank], sample[1][rank]); };
  const glm::dvec2 span = glm::max(at(kSample - 1 - kOutliers) - at(kOutliers), 1e-20), extent = span * 1.1;
  const double side = std::max(std::sqrt(extent.x * extent.y / cells), std::max(extent.x, extent.y) / kMostCellsAcross);
  grid.low = at(kOutliers) - (extent - span) / 2.0;
  grid.strips_per_unit = static_cast<float>(SunGrid::kStrips / side);
  grid.size = glm::ceil(extent / side);
}

void project_run(const World& world, const Run& run, SunGrid& grid, Reach* reaches) {
  const Part& part = world.parts[run.part];
  const Vec3 towards = glm::transpose(grid.sun_from_world)[2];
  for (std::uint32_t done = 0; done < run.count; done += kLanes) {
    const std::uint32_t count = std::min<std::uint32_t>(kLanes, run.count - done);
    std::array<Vec3, 3> corners = Triangles::run(*world.geometry_of(part).mesh, run.first + done, count).positions();
    for (Vec3& corner : corners) corner = transform_point(world.instances[part.instance].world_from_mesh, corner);
    const Vec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Mask faces = abs(dot(area, towards)) > max(max_component(abs(area)) * 1e-9F, 1e-37F);
    const Vec3 normal = area / dot(area, towards);
    const Float offset = dot(normal, corners[0]);

    for (Vec3& corner : corners) corner = transform_vector(grid.sun_from_world, corner);
    const auto& [a, b, c] = corners;
    const Vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
    const std::array<Int, 2> first = strips_of(grid, low), last = strips_of(grid, high);
    const Int first_row = select(faces, first[1], 0), last_row = select(faces, last[1], -1);
    for (int lane = 0; lane < static_cast<int>(count); ++lane) {
      const std::size_t caster = run.first_caster + done + lane;
      grid.casters[caster] = {
          {a[lane], b[lane], c[lane]}, normal[lane], offset[lane], run.part, static_cast<int>(run.first + done) + lane};
      reaches[caster] = {{first[0][lane], first_row[lane]}, {last[0][lane], last_row[lane]}, high.z[lane]};
    }
  }
}

/// Makes the cells as much coarser as large or long triangles need.
void coarsen(SunGrid& grid, std::span<Reach> reaches) {
  const std::size_t room = kMostEntriesForACaster * reaches.size() + kMostEntriesForACell * grid.size.x * grid.size.y;
  const auto add = [&](const Range& range, std::size_t sum) {
    for (std::size_t caster = range.begin(); caster < range.end(); ++caster) sum += reaches[caster].cells().count();
    return sum;
  };
  while (tbb::parallel_reduce(Range(0, reaches.size(), kInATask), std::size_t{0}, add, std::plus<>()) > room) {
    tbb::parallel_for(std::size_t{0}, reaches.size(),
                      [&](std::size_t caster) { reaches[caster] = reaches[caster].halved(1); });
    grid.size = (grid.size + 1) / 2;
    grid.strips_per_unit /= 2;
  }
}

void list_casters(SunGrid& grid, std::span<const Reach> reaches) {
  const auto for_each_entry = [&](auto visit) {
    tbb::parallel_for(Range(0, reaches.size(), kInATask), [&](const Range& range) {
      for (std::size_t caster = range.begin(); caster < range.end(); ++caster) {
        const Reach cells = reaches[caster].cells();
        for (int y = cells.first.y; y <= cells.last.y; ++y) {
          for (int x = cells.first.x; x <= cells.last.x; ++x)
            visit(caster, std::atomic_ref(grid.starts[y * grid.size.x + x]));
        }
      }
    });
  };
  grid.starts.assign(grid.size.x * grid.size.y + 1, 0);
  for_each_entry([](std::size_t, auto count) { count.fetch_add(1, std::memory_order_relaxed); });
  grid.has_crowded_cell = std::ranges::max(grid.starts) > SunGrid::kCrowded;

  // Each cell's start begins at its end, and comes down as the cell fills.
  std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());
  grid.entries.resize(grid.starts.back());
  for_each_entry([&](std::size_t caster, auto start) {
    grid.entries[start.fetch_sub(1, std::memory_order_relaxed) - 1] = caster;
  });
}

/// Threads list a cell's casters in any order, which would show in a product of tints unless they are `sorted`.
void describe_entries(SunGrid& grid, std::span<const Reach> reaches, bool sorted) {
  grid.strips.resize(grid.entries.size());
  grid.tops.resize(grid.entries.size());
  tbb::parallel_for(0, grid.size.x * grid.size.y, [&](int cell) {
    const std::uint32_t first = grid.starts[cell], end = grid.starts[cell + 1];
    if (sorted) std::sort(grid.entries.begin() + first, grid.entries.begin() + end);
    const glm::ivec2 place(cell % grid.size.x, cell / grid.size.x);
    for (std::uint32_t entry = first; entry < end; ++entry) {
      const Reach& reach = reaches[grid.entries[entry]];
      grid.strips[entry] = reach.strips_in(place);
      grid.tops[entry] = reach.top;
    }
  });
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
SunGrid make_sun_grid<kIsa>(const World& world, const glm::vec3& towards, std::size_t cells) {
  using namespace SPECULA_ISA;
  SunGrid grid{.sun_from_world = sun_space(towards)};
  const std::vector<Run> runs = runs_of(world);
  if (!runs.empty()) {
    grid.casters.resize(runs.back().first_caster + runs.back().count);
    lay_out(grid, world, runs, cells);
  }
  Buffer<Reach> reaches(grid.casters.size());
  tbb::parallel_for(std::size_t{0}, runs.size(),
                    [&](std::size_t run) { project_run(world, runs[run], grid, reaches.data()); });
  coarsen(grid, reaches);
  list_casters(grid, reaches);
  describe_entries(grid, reaches, world.any_part.tinting || world.any_part.blended);
  return grid;
}

}  // namespace specula
