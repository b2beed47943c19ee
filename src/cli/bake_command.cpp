#include "cli/bake_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/bake_output.h"
#include "cli/file_names.h"
#include "cli/process.h"
#include "cli/progress_bar.h"
#include "cubemap/sky_folder.h"
#include "render/cube_shots.h"
#include "scene/framing.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

constexpr int kDefaultSize = 512;

BakeSite site_of(const Probe& probe, const fs::path& folder, const BakeOptions& options) {
  return {folder, probe.position, options.size.value_or(probe.size), probe.box, probe.name};
}

std::vector<BakeSite> sites_of(const Scene& scene, const BakeOptions& options) {
  std::vector<std::string> names(scene.probes.size());
  std::ranges::transform(scene.probes, names.begin(), &Probe::name);
  if (options.probe) {
    const auto probe = std::ranges::find(scene.probes, *options.probe, &Probe::name);
    if (probe != scene.probes.end()) return {site_of(*probe, options.output, options)};
    throw Error({options.input.string()},
                fmt::format("there is no probe called '{}'{}", *options.probe, suggestion(*options.probe, names)));
  }
  const auto lone_site = [&](const glm::dvec3& position) {
    return std::vector<BakeSite>{{options.output, position, options.size.value_or(kDefaultSize)}};
  };
  if (options.at) return lone_site(*options.at);
  if (scene.probes.empty()) {
    return lone_site(scene.bare_model ? bounds_of(scene).centre() : scene.cameras[scene.image.camera].lens.position);
  }
  const std::vector<std::string> folders = distinct_file_names(names);
  std::vector<BakeSite> sites;
  for (std::size_t i = 0; i < folders.size(); ++i)
    sites.push_back(site_of(scene.probes[i], options.output / folders[i], options));
  return sites;
}

/// Six for each site.
std::vector<Shot> shots_of(const Scene& scene, std::span<const BakeSite> sites, const BakeSettings& settings) {
  const bool needs_floats =
      settings.format != BakeFormat::png || settings.prefilter || settings.layout == Layout::equirect;
  const std::optional<Display> display = needs_floats ? std::nullopt : std::optional(Display{});
  std::vector<Shot> shots;
  for (const BakeSite& site : sites) {
    std::optional<int> probe;
    if (site.name) probe = std::ranges::find(scene.probes, *site.name, &Probe::name) - scene.probes.begin();
    std::ranges::move(cube_shots(site.position, settings.axes, site.size, probe, display), std::back_inserter(shots));
  }
  return shots;
}

void bake_scene(Job& job, const BakeOptions& options, const BakeSettings& settings) {
  const auto scene = std::make_shared<const Scene>(job.load_scene(options.input));
  const std::vector<BakeSite> sites = sites_of(*scene, options);
  BakeOutput output(job, settings, sites);
  const std::vector<Shot> shots = shots_of(*scene, sites, settings);
  const auto renderer = std::make_shared<const Renderer>(*scene, shots);
  job.stats().count(renderer->counts());
  ProgressBar bar(options.input.filename().string(), options.common.quiet);
  for (std::size_t index = 0; index < sites.size(); ++index) {
    job.stats().enter(Stage::render);
    const double count = sites.size();
    CubeFrame cube = render_cube(*renderer, std::span(shots).subspan(index * kCubeFaces, kCubeFaces),
                                 bar.part(index / count, (index + 1) / count));
    output.add(sites[index], std::move(cube.cubemap), settings.axes, cube.clipped);
  }
  output.commit();
  keep_until_exit(scene);
  keep_until_exit(renderer);
}

/// What --set sky.axes says, else what the input's own probe.json does, else the default.
Axes input_axes(const BakeOptions& options) {
  const bool is_folder = fs::is_directory(options.input);
  const std::optional<EarlierBake> bake = earlier_bake_in(is_folder ? options.input : options.input.parent_path());
  const bool is_baked = bake && (is_folder || std::ranges::count(bake->files, options.input.filename().string()) != 0);
  Axes axes = is_baked ? bake->axes : Axes::flip_x;
  for (std::string setting : options.common.load.settings) {
    std::erase_if(setting, [](char letter) { return letter == '"' || letter == '\'' || letter == ' '; });
    const auto* name =
        std::ranges::find_if(kAxesNames, [&](auto each) { return setting == fmt::format("sky.axes={}", each); });
    if (name == kAxesNames.end()) {
      throw Error({"--set " + setting},
                  "a panorama or cubemap takes only sky.axes, which is flip-x, direct or flip-z; "
                  "for more, bake a scene that has it as its sky");
    }
    axes = static_cast<Axes>(name - kAxesNames.begin());
  }
  return axes;
}

void convert_sky(Job& job, const BakeOptions& options, const BakeSettings& settings) {
  if (options.probe) throw Error({options.input.string()}, "--probe needs a scene, and this is a panorama or cubemap");
  Surroundings sky;
  job.load([&](LoadLog& log) { sky = read_surroundings(options.input, log); });
  const bool keeps_size = settings.layout == Layout::equirect || std::holds_alternative<Cubemap>(sky);
  const int own_size = static_cast<int>(std::ceil(resolution_of(sky)));
  const BakeSite site{options.output, options.at.value_or(glm::dvec3(0)),
                      options.size.value_or(keeps_size ? own_size : kDefaultSize)};
  const Axes axes = input_axes(options);
  BakeOutput output(job, settings, {&site, 1});
  output.add(site, std::move(sky), axes);
  output.commit();
}

}  // namespace

void run_bake(const BakeOptions& options) {
  const BakeSettings settings = settings_of(options);
  Job job(options.common);
  std::error_code not_a_folder;
  if (has_sky_extension(options.input) || fs::is_directory(options.input, not_a_folder)) {
    convert_sky(job, options, settings);
  } else {
    bake_scene(job, options, settings);
  }
  job.finish();
}

}  // namespace specula
