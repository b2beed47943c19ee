#include "cli/view_files.h"

#include <fmt/core.h>

#include "cli/file_names.h"
#include "image/codecs.h"

namespace specula {
namespace {

std::string rows_of(const glm::dmat4& matrix) {
  std::string rows;
  for (int row = 0; row < 4; ++row) {
    // Adding zero turns -0 into 0.
    const glm::dvec4 values = glm::transpose(matrix)[row] + 0.0;
    rows += fmt::format("{}\n    [{}, {}, {}, {}]", row == 0 ? "" : ",", values.x, values.y, values.z, values.w);
  }
  return rows;
}

std::string json_of(const InnerView& inner) {
  const View& view = inner.view;
  return fmt::format(R"({{
  "size": [{}, {}],
  "eye": [{}, {}, {}],
  "view": [{}
  ],
  "projection": [{}
  ]
}}
)",
                     view.size.x, view.size.y, view.eye.x, view.eye.y, view.eye.z, rows_of(view.view_from_world()),
                     rows_of(view.clip_from_view(inner.far)));
}

}  // namespace

void write_views(std::vector<InnerView> views, const std::filesystem::path& folder, OutputFiles& files) {
  std::vector<std::string> names;
  names.reserve(views.size());
  for (const InnerView& view : views) names.push_back(view.name);
  names = distinct_file_names(names);
  for (std::size_t i = 0; i < views.size(); ++i) {
    files.write(folder / (names[i] + ".json"), json_of(views[i]));
    files.write(folder / (names[i] + ".png"), encode_picture(std::move(views[i].picture), PictureFormat::png));
  }
}

}  // namespace specula
