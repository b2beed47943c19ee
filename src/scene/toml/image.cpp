#include "scene/toml/draft.h"

namespace specula::scene_file {

void read_image(Draft& draft) {
  ImageSettings& image = draft.scene.image;
  Table table(draft.sections.image);
  table.read("size", image.size, &Value::as_picture_size);
  table.read("samples", image.samples, 1, limits::kSamples);
  table.read("shade_every_sample", image.shade_every_sample);
  draft.chosen_camera = table.find("camera");
  table.read("effects", image.effects, kEffectsNames);
  table.read("depth", image.depth, 0, limits::kDepth);
  table.read("exposure", image.display.exposure, {-64, 64});
  table.read("tonemap", image.display.tonemap, kToneMapNames);
  table.read("transparent", image.transparent);
  table.read("occlusion", image.occlusion, kNotNegative);
  table.finish();
}

}  // namespace specula::scene_file
