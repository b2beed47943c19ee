#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/gltf/document.h"
#include "scene/texture.h"

namespace specula::gltf {

/// Gathers the textures that the materials use, and then decodes only those, each picture once.
class Textures {
 public:
  Textures(const Document& document, const References& references, const ModelOptions& options)
      : document_(document), references_(references), options_(options) {}

  /// Where the file's texture will be in the list. Nothing, with a warning, if its picture is missing, and
  /// nothing if the materials are not needed.
  std::optional<int> use(int texture);

  /// The list, decoded in parallel.
  std::vector<Texture> decode(LoadLog& log) const;

 private:
  /// A file, or the index of an image that is inside the model.
  using Source = std::variant<std::filesystem::path, int>;

  std::optional<Source> source_of(int texture);
  Picture embedded_picture(int index) const;

  const Document& document_;
  const References& references_;
  const ModelOptions& options_;
  std::map<int, std::optional<int>> places_;
  std::map<const std::uint8_t*, int> first_image_at_;
  std::vector<Texture> textures_;
  std::map<Source, std::vector<int>> users_;
};

}  // namespace specula::gltf
