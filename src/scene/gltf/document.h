#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "scene/gltf/tinygltf.h"
#include "scene/references.h"

namespace specula::gltf {

constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

/// A picture's URI, or else its buffer view.
struct ImageSource {
  std::string uri;
  int view = -1;
};

/// A parsed glTF file and its buffers. tinygltf checks no index or size, so they are checked as they are used.
class Document {
 public:
  /// Refuses what is not glTF 2, or requires an extension that is not read.
  Document(const std::filesystem::path& file, const References& references, LoadLog& log);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// It has no buffers, images or animations. A Draco primitive's `indices` are in its extension.
  const tinygltf::Model& model() const { return model_; }
  const std::vector<ImageSource>& images() const { return images_; }
  const Location& where() const { return where_; }
  /// Of the file and its buffers.
  std::uint64_t size() const { return size_; }

  std::span<const std::uint8_t> view(int index) const;

  /// `items[index]`, or an Error that says there is no such `kind` of item.
  template <class Item>
  const Item& at(const std::vector<Item>& items, int index, std::string_view kind) const {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) fail_index(index, kind);
    return items[index];
  }

  [[noreturn]] void fail(std::string_view cause) const { throw Error(where_, cause); }
  void warn(std::string_view cause) const { log_.warn(where_, cause); }

 private:
  [[noreturn]] void fail_index(int index, std::string_view kind) const;
  std::span<const std::uint8_t> load(const std::string& uri, const References& references);

  Location where_;
  LoadLog& log_;
  Bytes file_;
  std::uint64_t size_ = 0;
  std::vector<Bytes> embedded_;
  std::map<std::filesystem::path, Bytes> external_;
  std::vector<std::span<const std::uint8_t>> buffers_;
  std::vector<ImageSource> images_;
  tinygltf::Model model_;
};

}  // namespace specula::gltf
