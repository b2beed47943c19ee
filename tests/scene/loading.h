#pragma once

#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include <string>
#include <vector>

#include "base/input_file.h"
#include "image/codecs.h"
#include "scene/load.h"
#include "support/scratch_folder.h"

namespace specula {

inline const std::string kTriangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// A PNG of one row.
inline std::string png_of(const std::vector<glm::ivec4>& texels) {
  Bitmap bitmap(static_cast<int>(texels.size()), 1, 4);
  for (std::size_t index = 0; index < bitmap.values.size(); ++index)
    bitmap.values[index] = texels[index / 4][index % 4];
  return std::string(as_text(encode_picture(bitmap, PictureFormat::png)));
}

/// The message of the Error that `job` throws.
template <class Job>
std::string error_from(const Job& job) {
  try {
    job();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

MATCHER_P(IsNear, expected, "") { return glm::distance(glm::dvec3(arg), glm::dvec3(expected)) < 1e-5; }

/// Loads text as files in a scratch folder.
class Loading : public testing::Test {
 protected:
  ModelFile obj(const std::string& text) { return read_obj(folder.write("up/model/a.obj", text), {}, log); }
  Scene scene(const std::string& text, const std::vector<std::string>& settings = {}) {
    return load_scene(folder.write("up/model/a.toml", text), {settings}, log);
  }
  void beside(const std::string& name, const std::string& bytes) { folder.write("up/model/" + name, bytes); }

  ScratchFolder folder;
  LoadLog log;
};

}  // namespace specula
