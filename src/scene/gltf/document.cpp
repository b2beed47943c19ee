#include "scene/gltf/document.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "base/input_file.h"
#include "scene/gltf/container.h"
#include "scene/gltf/uri.h"

namespace specula::gltf {
namespace {

using nlohmann::json;

bool is_read(std::string_view extension) {
  constexpr std::array kRead{
      "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_materials_volume",    "KHR_materials_transmission",
      "KHR_materials_ior",   "KHR_materials_specular",          "KHR_materials_clearcoat", "KHR_texture_transform",
      "KHR_lights_punctual", "KHR_mesh_quantization",           "EXT_mesh_gpu_instancing", kDracoExtension};
  return std::ranges::count(kRead, extension) > 0;
}

void check_version_and_extensions(const json& root, const Document& document) {
  if (!root.contains("asset")) document.fail("it is JSON, but not glTF: it has no 'asset'");
  const std::string version = root["asset"].value("version", "");
  if (!version.starts_with('2')) document.fail(fmt::format("it is glTF '{}', and only 2.0 is read", version));
  for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>())) {
    if (!is_read(name)) document.fail(fmt::format("it requires the extension {}, which Specula does not read", name));
  }
  for (const std::string& name : root.value("extensionsUsed", std::vector<std::string>())) {
    if (!is_read(name)) document.warn(fmt::format("the extension {} is left out: Specula does not read it", name));
  }
}

json take(json& object, const char* key) {
  json value = std::move(object[key]);
  object.erase(key);
  return value;
}

/// tinygltf refuses indices with no buffer view, unless it decodes Draco itself, which it does without any checks.
void hide_draco_indices(json& root) {
  for (json& mesh : root["meshes"]) {
    for (json& primitive : mesh["primitives"]) {
      if (!primitive.contains("extensions") || !primitive["extensions"].contains(kDracoExtension)) continue;
      primitive["extensions"][kDracoExtension]["indices"] = take(primitive, "indices");
    }
  }
}

/// tinygltf leaves out a primitive that it cannot read, and only says so beside its success.
tinygltf::Model parse_model(const json& root, const Document& document) {
  const std::string text = root.dump();
  limits::kGltfBytes.enforce(text.size(), document.where());
  tinygltf::Model model;
  std::string error, warning;
  const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), "");
  const std::string cause = error.substr(0, error.find('\n'));
  if (!parsed) document.fail("it is not valid glTF: " + cause);
  if (!cause.empty() && cause.find("inverseBindMatrices") == cause.npos) document.warn(cause);
  return model;
}

}  // namespace

Document::Document(const std::filesystem::path& file, const References& references, LoadLog& log)
    : where_{file.string()},
      log_(log),
      file_(InputFile(file, limits::kGltfBytes, log).read_all()),
      size_(file_.size()) {
  const Container container = open_container(file_, where_);
  json root = parse_json(container.json, where_);
  try {
    check_version_and_extensions(root, *this);
    for (const json& buffer : take(root, "buffers")) {
      const std::span bytes = buffer.contains("uri") ? load(buffer["uri"], references) : container.binary;
      const auto length = buffer.at("byteLength").get<json::number_float_t>();
      if (length < 0 || length > static_cast<double>(bytes.size())) {
        fail(fmt::format("buffer {} is cut short: it has {} of its {} bytes", buffers_.size(), bytes.size(), length));
      }
      buffers_.push_back(bytes.first(static_cast<std::size_t>(length)));
    }
    for (const json& image : take(root, "images")) {
      const json view = image.value("bufferView", json());
      images_.push_back({image.value("uri", ""), view.is_number_integer() ? view.get<int>() : -1});
    }
    root.erase("animations");
    hide_draco_indices(root);
    model_ = parse_model(root, *this);
  } catch (const json::exception& error) {
    const std::string_view cause = error.what();
    fail(fmt::format("it is not valid glTF:{}", cause.substr(cause.find(' '))));
  }
}

std::span<const std::uint8_t> Document::load(const std::string& uri, const References& references) {
  if (is_embedded(uri)) return embedded_.emplace_back(embedded_bytes(uri, where_));
  const std::optional<std::filesystem::path> file = find_file(uri, references, where_);
  if (!file) fail(fmt::format("its buffer '{}' is missing", uri));
  const auto [entry, is_new] = external_.try_emplace(std::filesystem::canonical(*file));
  if (is_new) {
    entry->second = InputFile(*file, limits::kGltfBytes, log_).read_all();
    size_ += entry->second.size();
  }
  return entry->second;
}

std::span<const std::uint8_t> Document::view(int index) const {
  const tinygltf::BufferView& view = at(model_.bufferViews, index, "buffer view");
  const std::span<const std::uint8_t> buffer = at(buffers_, view.buffer, "buffer");
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    fail(fmt::format("buffer view {} runs past the end of buffer {}", index, view.buffer));
  }
  return buffer.subspan(view.byteOffset, view.byteLength);
}

void Document::fail_index(int index, std::string_view kind) const {
  fail(fmt::format("it refers to {} {}, which it does not have", kind, index));
}

}  // namespace specula::gltf
