#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/flush_to_zero.h"
#include "render/simd/bins.h"
#include "render/simd/canvas.h"
#include "render/simd/sky.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// A thread's scratch space. Nothing in it outlives a tile.
struct Workbench {
  Tile tile;
  Canvas canvas;
  std::vector<BinEntry> entries;

  explicit Workbench(int samples) : tile(samples) {}
};

void draw_tile(const Pass& pass, const Bins* bins, glm::ivec2 index, Workbench& bench, Film& film) {
  if (bins == nullptr) {
    trace_visibility(pass, bench.tile);
  } else {
    bins->collect(index, bench.entries);
    const std::optional<Radiance> plain = bench.entries.empty() ? plain_background(pass, {}) : std::nullopt;
    if (plain) return develop(bench.tile, *plain, film);
    rasterise(pass, *bins, bench.entries, bench.tile);
  }
  shade_tile(pass, bench.tile, bench.canvas);
  develop(bench.tile, bench.canvas, film);
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void draw_tiles<kIsa>(const Pass& pass, Film& film, const std::function<bool(glm::ivec2 tile)>& reads_glass,
                      const Progress& progress) {
  using namespace SPECULA_ISA;
  const TileRange tiles = TileRange::covering(film.region);
  const auto bins = pass.visibility == Visibility::raster ? std::make_unique<Bins>(pass, tiles) : nullptr;
  tbb::enumerable_thread_specific<std::unique_ptr<Workbench>> benches(
      [&] { return std::make_unique<Workbench>(pass.world.scene->image.samples); });
  std::atomic<int> done = 0;

  tbb::parallel_for(
      0, tiles.count(),
      [&](int position) {
        [[maybe_unused]] const FlushToZero flush_to_zero;
        const glm::ivec2 index = tiles.at(position);
        Workbench& bench = *benches.local();
        bench.tile.move_to(index, pass.view.size);
        if (pass.behind_glass != nullptr && !reads_glass(index)) {
          develop(bench.tile, *pass.behind_glass, film);
        } else {
          draw_tile(pass, bins.get(), index, bench, film);
        }
        if (progress) progress(static_cast<double>(++done) / tiles.count());
      },
      tbb::simple_partitioner());
}

}  // namespace specula
