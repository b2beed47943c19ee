#include "cli/view_files.h"

#include "cli/file_names.h"
#include "cli/json.h"
#include "image/codecs.h"

namespace specula {
namespace {

Json rows_of(const glm::dmat4& matrix) {
  Json rows;
  for (int row = 0; row < 4; ++row) rows.push_back(json_of(glm::transpose(matrix)[row]));
  return rows;
}

Json record_of(const InnerView& inner) {
  const View& view = inner.view;
  return {{"size", json_of(view.size)},
          {"eye", json_of(view.eye)},
          {"view", rows_of(view.view_from_world())},
          {"projection", rows_of(view.clip_from_view(inner.far))}};
}

}  // namespace

void write_views(std::vector<InnerView> views, const std::filesystem::path& folder, OutputFiles& files) {
  std::vector<std::string> names;
  names.reserve(views.size());
  for (const InnerView& view : views) names.push_back(view.name);
  names = distinct_file_names(names);
  for (std::size_t i = 0; i < views.size(); ++i) {
    files.write(folder / (names[i] + ".json"), file_text(record_of(views[i])));
    files.write(folder / (names[i] + ".png"), encode_picture(std::move(views[i].picture), PictureFormat::png));
  }
}

}  // namespace specula
