#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "base/input_file.h"
#include "image/codecs.h"
#include "scene/model_file.h"
#include "support/pictures.h"
#include "support/scratch_folder.h"

namespace specula {

/// Begins as a file with one node, one mesh and the triangle (0, 0, 0), (2, 0, 0), (0, 3, 0), for a test to change.
class Gltf : public testing::Test {
 protected:
  using Json = nlohmann::json;

  Gltf() { attribute("POSITION") = accessor<float>("VEC3", {0, 0, 0, 2, 0, 0, 0, 3, 0}); }

  Json& primitive() { return root["meshes"][0]["primitives"][0]; }
  Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }
  /// Replaces the file's top-level members with those of the text.
  void set(const std::string& members) { root.update(Json::parse("{" + members + "}")); }

  template <class Number>
  int view(const std::vector<Number>& values) {
    const std::size_t size = values.size() * sizeof(Number);
    root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
    buffer.append(reinterpret_cast<const char*>(values.data()), size);
    return static_cast<int>(root["bufferViews"].size()) - 1;
  }

  template <class Number>
  int accessor(const std::string& type, const std::vector<Number>& values, bool normalized = false) {
    const int components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int whole_type = 5'118 + 2 * sizeof(Number) + (std::is_signed_v<Number> ? 0 : 1);
    root["accessors"].push_back({{"bufferView", view(values)},
                                 {"componentType", std::is_same_v<Number, float> ? 5'126 : whole_type},
                                 {"type", type},
                                 {"count", values.size() / components},
                                 {"normalized", normalized}});
    return static_cast<int>(root["accessors"].size()) - 1;
  }

  static std::string png(std::uint8_t red) {
    return std::string(as_text(encode_picture(filled(1, 1, {red, 0, 0}), PictureFormat::png)));
  }

  ModelFile read_text(const std::string& text) { return read_gltf(folder.write("a/b/model.gltf", text), {}, log); }

  ModelFile read() {
    folder.write("a/b/a+b c.bin", buffer);
    if (!root.contains("buffers")) root["buffers"] = {{{"uri", "a+b%20c.bin"}, {"byteLength", buffer.size()}}};
    return read_text(root.dump());
  }

  /// The message for the file with the value at `pointer` changed, or else for `text` as the whole file.
  std::string refusal(const std::string& pointer, const std::string& text) {
    const Json before = root;
    std::string message = "it was read";
    try {
      if (!pointer.empty()) root[Json::json_pointer(pointer)] = Json::parse(text);
      pointer.empty() ? read_text(text) : read();
    } catch (const Error& error) {
      message = error.what();
    }
    root = before;
    EXPECT_THAT(message, testing::HasSubstr("model.gltf")) << pointer;
    return message;
  }

  ScratchFolder folder;
  LoadLog log;
  std::string buffer;
  Json root = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
};

}  // namespace specula
