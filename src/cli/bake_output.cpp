#include "cli/bake_output.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

#include "base/limits.h"
#include "cli/bake_levels.h"
#include "cli/output_format.h"
#include "cubemap/containers.h"
#include "image/codecs.h"
#include "image/rows.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

bool exceeds(const Picture& picture, float most) {
  const auto* image = std::get_if<Image>(&picture);
  if (image == nullptr) return false;
  std::atomic<bool> found = false;
  for_each_row(image->width, image->height, [&](int y) {
    if (!found && std::count_if(image->at(0, y), image->at(0, y + 1), [=](float v) { return v > most; }) > 0)
      found = true;
  });
  return found;
}

bool exceeds(const Surroundings& light, float most) {
  if (const auto* panorama = std::get_if<Panorama>(&light)) return exceeds(panorama->picture, most);
  return std::ranges::any_of(std::get<Cubemap>(light).faces, [&](const Picture& face) { return exceeds(face, most); });
}

std::vector<Picture> pictures_of(std::vector<Surroundings> levels, Layout layout) {
  std::vector<Picture> pictures;
  for (Surroundings& level : levels) {
    if (layout == Layout::equirect) {
      pictures.push_back(std::move(std::get<Panorama>(level).picture));
    } else if (layout == Layout::faces) {
      std::ranges::move(std::get<Cubemap>(level).faces, std::back_inserter(pictures));
    } else {
      pictures.push_back(packed(std::get<Cubemap>(level), layout));
    }
  }
  return pictures;
}

}  // namespace

BakeOutput::BakeOutput(Job& job, const BakeSettings& settings, std::span<const BakeSite> sites)
    : job_(job), settings_(settings), files_(job.ledger()) {
  for (const BakeSite& site : sites) {
    const glm::ivec2 size = picture_size(settings.layout, site.size);
    limits::enforce_picture(size.x, size.y, {site.folder.string()});
    if (settings.prefilter && settings.roughness(site.size).size() == 1) {
      job.warn({site.folder.string()}, fmt::format("a size of {} leaves no room for rough levels; --prefilter needs 32 "
                                                   "or more",
                                                   site.size));
    }
    reserve(site);
  }
}

void BakeOutput::reserve(const BakeSite& site) {
  const std::vector<std::string> earlier = earlier_bake_in(site.folder).value_or(EarlierBake()).files;
  std::vector<std::string> names = settings_.file_names(site.size);
  names.emplace_back(kRecordName);
  for (const std::string& name : names) {
    const fs::path file = site.folder / name;
    files_.reserve(file);
    if (fs::is_regular_file(file) && std::ranges::count(earlier, name) == 0) {
      throw Error({file.string()},
                  "this is not an earlier bake's, by the probe.json beside it, so it is not "
                  "overwritten; remove it, or bake into another folder");
    }
  }
  for (const std::string& name : earlier) {
    if (std::ranges::count(names, name) != 0) continue;
    const fs::path& file = stale_.emplace_back(site.folder / name);
    if (job_.ledger().is_input(file)) {
      throw Error({file.string()}, "this run reads it, and the new bake would replace it; bake into another folder");
    }
  }
}

void BakeOutput::add(const BakeSite& site, Surroundings light, Axes axes, bool clipped) {
  job_.stats().enter(Stage::render);
  BakeLevels baked = make_levels(std::move(light), axes, site.size, settings_);
  job_.stats().count("bakes", 1);
  job_.stats().count("pixels", std::uint64_t{kCubeFaces} * site.size * site.size);

  job_.stats().enter(Stage::write);
  if (settings_.format == BakeFormat::png && (clipped || exceeds(baked.levels[0], kPastWhite))) {
    job_.warn({site.folder.string()}, "PNG clips this bake's light above 1; --format hdr or exr keeps it");
  }
  if (settings_.is_container()) {
    write_container(site, std::move(baked.levels));
  } else {
    write_pictures(site, std::move(baked.levels));
  }
  files_.write(site.folder / kRecordName, record_text(site, settings_, baked.harmonics));
}

void BakeOutput::write_pictures(const BakeSite& site, std::vector<Surroundings> levels) {
  const std::vector<std::string> names = settings_.file_names(site.size);
  std::vector<Picture> pictures = pictures_of(std::move(levels), settings_.layout);
  tbb::parallel_for(std::size_t{0}, names.size(), [&](std::size_t index) {
    files_.write(site.folder / names[index], encode_as(std::move(pictures[index]), format_of(names[index]).value()));
  });
}

void BakeOutput::write_container(const BakeSite& site, std::vector<Surroundings> levels) {
  const fs::path file = site.folder / settings_.file_names(site.size)[0];
  if (exceeds(levels[0], kLargestHalf)) {
    job_.warn({file.string()},
              fmt::format("half floats clip this bake's light above {}; --format hdr keeps it", kLargestHalf));
  }
  std::vector<Cubemap> cubemaps;
  cubemaps.reserve(levels.size());
  for (Surroundings& level : levels) cubemaps.push_back(std::get<Cubemap>(std::move(level)));
  files_.write(file, settings_.format == BakeFormat::ktx2 ? encode_ktx2(cubemaps) : encode_dds(cubemaps));
}

void BakeOutput::commit() {
  files_.commit();
  for (const fs::path& file : stale_) {
    std::error_code failure;
    fs::remove(file, failure);
    if (failure) throw Error({file.string()}, "cannot remove this file of the earlier bake: " + failure.message());
  }
}

}  // namespace specula
