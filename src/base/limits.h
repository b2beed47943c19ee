#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"

namespace specula {

/// The most of something that Specula takes. docs/limits.md lists them for users.
struct Limit {
  std::string_view what;
  std::uint64_t most;

  /// Throws an Error that names the limit when `amount` is past it.
  void enforce(std::uint64_t amount, const Location& where = {}) const;
};

namespace limits {

constexpr Limit kPictureSide{"pixels on a picture's side", 32'768};
constexpr Limit kPicturePixels{"pixels in a picture", 16'384ULL * 16'384};
constexpr Limit kCubeSide{"pixels on a cube face's side", 8'192};
constexpr Limit kSamples{"samples a pixel", 256};
constexpr Limit kDepth{"bounces of depth", 64};
constexpr Limit kThreads{"threads", 1'024};
constexpr Limit kSceneBytes{"bytes in a scene or material file", 64ULL << 20U};
constexpr Limit kPictureBytes{"bytes in a picture file", (2ULL << 30U) - 1};
constexpr Limit kGltfBytes{"bytes in a glTF file or buffer", (4ULL << 30U) - 1};
constexpr Limit kObjBytes{"bytes in an OBJ file", 16ULL << 30U};
constexpr Limit kNesting{"levels of nesting", 256};
constexpr Limit kKeyParts{"parts in a dotted key", 32};
constexpr Limit kLineBytes{"bytes in a line of an OBJ file", 16ULL << 20U};
constexpr Limit kConcaveCorners{"corners in a concave face", 16'384};
constexpr Limit kVertices{"vertices in a model", 600'000'000};
constexpr Limit kTriangles{"triangles in a model", 200'000'000};
/// A glTF file may unpack to this many triangles, and so many more for each of its bytes.
constexpr std::uint64_t kGltfFreeTriangles = 4'000'000, kGltfTrianglesPerByte = 16;
constexpr Limit kInstances{"instances", 1'000'000};
constexpr Limit kLights{"lights", 1'024};
constexpr Limit kProbes{"probes", 256};

/// Throws an Error that names the limit when a picture's sides or pixels are past it.
void enforce_picture(std::uint64_t width, std::uint64_t height, const Location& where = {});

}  // namespace limits
}  // namespace specula
