#include "cli/texture_command.h"

#include <fmt/core.h>

#include "cli/file_names.h"
#include "cli/output_format.h"
#include "render/renderer.h"

namespace specula {
namespace {

int texture_named(const Scene& scene, const TextureOptions& options) {
  std::vector<std::string> names;
  for (const Texture& texture : scene.textures) {
    if (texture.name == options.name) return static_cast<int>(names.size());
    names.push_back(texture.name);
  }
  throw Error({options.scene.string()},
              fmt::format("there is no texture '{}'{}", options.name, suggestion(options.name, names)));
}

}  // namespace

Status run_texture(const TextureOptions& options) {
  const std::filesystem::path output =
      options.output.value_or(distinct_file_names(std::span(&options.name, 1)).front() + ".texture.png");
  const PictureFormat format = output_format(output);
  Job job(options.common);
  const Scene scene = job.load_scene(options.scene);
  const int texture = texture_named(scene, options);
  OutputFiles files(job.ledger());
  files.reserve(output);

  job.stats().enter(Stage::render);
  Image image = texture_image(scene, texture);
  job.stats().count_picture({image.width, image.height});
  job.stats().enter(Stage::write);
  files.write(output, encode_as(std::move(image), format));
  files.commit();
  if (output != kStandardOutput) job.note(fmt::format("{} -> {}", options.name, output.string()));
  job.finish();
  return Status::done;
}

}  // namespace specula
