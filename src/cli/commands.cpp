// What users can type.

#include <memory>

#include "cli/argument_values.h"
#include "cli/bake_command.h"
#include "cli/check_command.h"
#include "cli/command.h"
#include "cli/diff_command.h"
#include "cli/process.h"
#include "cli/render_command.h"
#include "cli/shared_arguments.h"
#include "cli/test_command.h"
#include "cli/texture_command.h"

namespace specula {
namespace {

/// Completes a command that reads scenes with the flags that all of those take.
template <class Options, class Run>
Command reading_scenes(Command command, const std::shared_ptr<Options>& options, Run run) {
  add_common_arguments(command, options->common);
  command.run = [options, run] { return run_on_threads(options->common.threads, [&] { return run(*options); }); };
  return command;
}

Command render_command() {
  const auto options = std::make_shared<RenderOptions>();
  Command command{
      "render",
      "Render scenes or models to pictures",
      "Renders each input. A bare model is framed and lit with no further flags. A file appears whole or not at all, "
      "and a file that the run reads is never overwritten.",
      {
          {"INPUT...", "", "A scene (.toml) or a model (.obj, .gltf, .glb)", append_to(options->inputs)},
          {"-o, --output", "FILE",
           "A .png, .jpg, .hdr or .exr file, - for PNG on standard output, or with several inputs a folder "
           "(default: NAME.render.png)",
           store(options->output, read_path)},
          {"--size", "WxH", "The picture's size, in place of the scene's", store(options->size, read_size)},
          {"--camera", "NAME", "The camera to look through", store(options->common.load.camera, std::identity())},
          {"--region", "X,Y,W,H", "Write only this rectangle, from the top-left", store(options->region, read_region)},
          {"--views", "DIR", "Also write the views of mirrors, probes, camera textures and glass, with their matrices",
           store(options->views, read_path)},
          {"--watch", "", "Render again whenever the input or a file that it uses changes", turn_on(options->watch)},
      },
      {"specula render scenes/room.toml -o room.png", "specula render model.glb --size 512x512",
       "specula render *.obj -o thumbnails/ --size 256x256",
       "specula render hall.toml --set image.exposure=1 --watch"}};
  add_quality_arguments(command, options->common);
  return reading_scenes(command, options, run_render);
}

Command bake_command() {
  const auto options = std::make_shared<BakeOptions>();
  const auto face_size = [](std::string_view text) { return read_count(text, limits::kCubeSide); };
  Command command{
      "bake",
      "Bake cubemaps for an engine, or convert one",
      "Bakes a cubemap from a point, from one probe, or from every probe of a scene, and describes it in probe.json. "
      "Given a panorama or a cubemap, it converts that.",
      {
          {"INPUT", "", "A scene, a model, a panorama or a cubemap", store(options->input, read_path)},
          {"-o, --output", "DIR", "The folder to write (required)", store(options->output, read_path)},
          {"--at", "X,Y,Z", "Bake from this point", store(options->at, read_point)},
          {"--probe", "NAME", "Bake only this probe", store(options->probe, std::identity())},
          {"--size", "N", "Pixels on a face's side (default: the probe's, else 512)", store(options->size, face_size)},
          choice("--for", "ENGINE", "Choose the axes, layout and format for", options->engine, kEngineNames),
          choice("--format", "FORMAT", "The kind of file", options->format, kBakeFormatNames),
          choice("--layout", "LAYOUT", "How the faces are arranged", options->layout, kLayoutNames),
          choice("--axes", "AXES", "How the cube lies in the world", options->axes, kAxesNames),
          {"--prefilter", "", "Add GGX roughness levels and spherical harmonics", turn_on(options->prefilter)},
      },
      {"specula bake room.toml -o probes --for three", "specula bake room.toml -o sky --at 0,1.5,0 --layout cross",
       "specula bake studio.hdr -o studio --format ktx2 --size 256 --prefilter"}};
  add_quality_arguments(command, options->common);
  return reading_scenes(command, options, [](const BakeOptions& given) {
    if (given.output.empty()) throw Error("specula bake: -o DIR is required");
    if (given.at && given.probe) throw Error("specula bake: give --at or --probe, not both");
    run_bake(given);
    return Status::done;
  });
}

Command diff_command() {
  const auto options = std::make_shared<DiffOptions>();
  Command command{
      "diff",
      "Compare two pictures",
      "Compares two pictures, and prints the largest and mean error, the share of wrong pixels and the PSNR. They "
      "differ "
      "if their sizes do, if too many pixels are wrong, or if any 3x3 block is all wrong.",
      {
          {"A", "", "A picture", store(options->first, read_path)},
          {"B", "", "The picture to compare it with", store(options->second, read_path)},
          {"-o, --output", "FILE", "Write a heat map of the differences", store(options->heat_map, read_path)},
          {"--json", "", "Print the figures as JSON", turn_on(options->json)},
      },
      {"specula diff raster.png traced.png -o heat.png",
       "specula diff a.png b.png --tolerance 0 --max-pixels 0 --json"},
      [options] { return run_diff(*options); }};
  add_threshold_arguments(command, options->thresholds);
  return command;
}

Command test_command() {
  const auto options = std::make_shared<TestOptions>();
  Command command{
      "test",
      "Compare scenes with their golden pictures",
      "Renders each NAME.toml and compares it with NAME.golden.png beside it, as diff does. A missing golden fails, "
      "and "
      "so does finding no scenes.",
      {
          {"PATH...", "", "A scene, or a folder to search for scenes", append_to(options->paths)},
          {"--update", "", "Rewrite the goldens that fail or are missing", turn_on(options->update)},
          {"--out", "DIR", "Keep the failures' pictures and heat maps here", store(options->out, read_path)},
          {"--report", "FILE", "Write a self-contained HTML report", store(options->report, read_path)},
          {"--junit", "FILE", "Write the results as JUnit XML", store(options->junit, read_path)},
      },
      {"specula test scenes --report report.html", "specula test scenes/new.toml --update"}};
  add_threshold_arguments(command, options->thresholds);
  add_quality_arguments(command, options->common);
  return reading_scenes(command, options, run_test);
}

Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  return reading_scenes({"check",
                         "Load a scene or model, and list what it holds",
                         "Loads the input without rendering it, and prints its bounds, its counts and every name.",
                         {{"INPUT", "", "A scene or a model", store(options->input, read_path)}},
                         {"specula check model.obj", "specula check hall.toml --strict"}},
                        options, run_check);
}

Command texture_command() {
  const auto options = std::make_shared<TextureOptions>();
  return reading_scenes(
      {"texture",
       "Write one of a scene's textures as a picture",
       "Writes one of the scene's textures at its own size, be it circles, noise, a camera's picture or any other.",
       {
           {"SCENE", "", "A scene or a model", store(options->scene, read_path)},
           {"NAME", "", "The texture's name, as check lists it", store(options->name, std::identity())},
           {"-o, --output", "FILE", "A .png, .jpg, .hdr or .exr file, or - (default: NAME.texture.png)",
            store(options->output, read_path)},
       },
       {"specula texture hall.toml ripples -o ripples.png"}},
      options, run_texture);
}

}  // namespace

std::vector<Command> all_commands() {
  return {render_command(), bake_command(), diff_command(), test_command(), check_command(), texture_command()};
}

}  // namespace specula
