#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <deque>

#include "base/flush_to_zero.h"
#include "render/large_mirrors.h"
#include "render/simd/bins.h"
#include "render/simd/canvas.h"
#include "render/simd/sky.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// A thread's scratch space. Nothing in it outlives a tile.
struct Workbench {
  Tile tile;
  std::optional<Tile> reflection;
  Canvas canvas;
  std::vector<BinEntry> entries;

  explicit Workbench(int samples) : tile(samples) {}
};

/// Finds what a view's samples see, by the method that its pass names.
class Sight {
 public:
  Sight(const Pass& pass, const TileRange& tiles) : pass_(pass) {
    if (pass.visibility == Visibility::raster) bins_.emplace(pass, tiles);
  }

  bool surely_sees_nothing(glm::ivec2 index) const { return bins_ && bins_->is_empty(index); }

  void fill(Tile& tile, glm::ivec2 index, std::vector<BinEntry>& entries) const {
    if (!bins_) return trace_visibility(pass_, tile);
    bins_->collect(index, entries);
    rasterise(pass_, *bins_, entries, tile);
  }

 private:
  const Pass& pass_;
  std::optional<Bins> bins_;
};

class TileDrawer {
 public:
  TileDrawer(const Pass& pass, const TileRange& tiles)
      : pass_(pass), sight_(pass, tiles), mirrors_(large_mirrors(pass)) {
    for (const LargeMirror& mirror : mirrors_)
      mirrors_sights_.emplace_back(mirror.reflected, mirror.tiles.within(tiles));
  }

  void draw(glm::ivec2 index, Workbench& bench, Film& film) const {
    const Path path{.view = &pass_.view, .bounces = pass_.bounces};
    const std::optional<Radiance> plain =
        sight_.surely_sees_nothing(index) ? plain_background(pass_, path) : std::nullopt;
    if (plain) return develop(bench.tile, *plain, film);
    sight_.fill(bench.tile, index, bench.entries);
    const auto mirror = std::ranges::find_if(mirrors_, [&](const LargeMirror& each) {
      return each.tiles.contains(index) && bench.tile.is_filled_by(each.part);
    });
    if (mirror == mirrors_.end()) {
      shade_tile(pass_, path, bench.tile, bench.canvas);
    } else {
      Tile& tile = bench.reflection ? *bench.reflection : bench.reflection.emplace(bench.tile.sample_count());
      tile.move_to(index, pass_.view.size);
      mirrors_sights_[mirror - mirrors_.begin()].fill(tile, index, bench.entries);
      shade_tile(pass_, path.bounced(max_component(mirror->tint), &mirror->reflected.view), tile, bench.canvas);
      bench.canvas.tint(mirror->tint);
    }
    develop(bench.tile, bench.canvas, film);
  }

 private:
  const Pass& pass_;
  Sight sight_;
  std::vector<LargeMirror> mirrors_;
  std::deque<Sight> mirrors_sights_;
};

}  // namespace
}  // namespace SPECULA_ISA

template <>
void draw_tiles<kIsa>(const Pass& pass, Film& film, const std::function<bool(glm::ivec2 tile)>& reads_glass,
                      const Progress& progress) {
  using namespace SPECULA_ISA;
  const TileRange tiles = TileRange::covering(film.region);
  const TileDrawer drawer(pass, tiles);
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
          drawer.draw(index, bench, film);
        }
        if (progress) progress(static_cast<double>(++done) / tiles.count());
      },
      tbb::simple_partitioner());
}

}  // namespace specula
