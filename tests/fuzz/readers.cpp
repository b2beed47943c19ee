// The libFuzzer targets, in one program: SPECULA_READER names the one to run. A reader may throw an Error. Any other
// exception, and any result that breaks the promises of scene/mesh.h, is a finding.
#include <tbb/global_control.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/input_file.h"
#include "image/codecs.h"
#include "image/formats/png_chunks.h"
#include "image/mips.h"
#include "scene/load.h"
#include "scene/tangents.h"
#include "support/scratch_folder.h"

namespace specula {
namespace {

void require(bool promise) {
  if (!promise) std::abort();
}

template <class Value>
void check_values(const Buffer<Value>& values, const glm::uvec3* corners, std::size_t triangles) {
  for (std::size_t corner = 0; corner < 3 * triangles && !values.empty(); ++corner) {
    const std::uint32_t index = corners[corner / 3][corner % 3];
    require(index < values.size() && !glm::any(glm::isnan(values[index])) && !glm::any(glm::isinf(values[index])));
  }
}

void check_mesh(const Mesh& mesh, std::size_t slots) {
  const std::size_t triangles = mesh.triangles.size();
  const auto check = [&](const auto& attribute) {
    check_values(attribute.values, mesh.corners_of(attribute), triangles);
  };
  check_values(mesh.positions, mesh.triangles.data(), triangles);
  check(mesh.normals);
  check(mesh.colors);
  check(mesh.tangents);
  check(mesh.uvs[0]);
  check(mesh.uvs[1]);
  if (!mesh.uvs[0].empty()) check(make_tangents(mesh, 0));
  std::size_t covered = 0;
  for (const MeshPart& part : mesh.parts) {
    require(part.first == covered && part.count > 0 && static_cast<std::size_t>(part.slot) < slots);
    covered += part.count;
  }
  require(covered == triangles);
}

void check_model(const Model& model) {
  for (const Mesh& mesh : model.meshes) check_mesh(mesh, model.slots.size());
  for (const Node& node : model.nodes) require(static_cast<std::size_t>(node.mesh) < model.meshes.size());
}

/// Puts the input beside a seed of every kind. A model may read its folder's parent, so that is ours too.
std::filesystem::path saved(const std::string& name, FileBytes input) {
  static const ScratchFolder folder;
  if (std::filesystem::create_directory(folder / "files")) {
    for (const auto& kind : std::filesystem::directory_iterator(SPECULA_SEEDS)) {
      std::filesystem::copy(kind, folder / "files");
    }
  }
  return folder.write("files/" + name, as_text(input));
}

/// A changed PNG would never get past its checksums.
Bytes with_right_checksums(FileBytes input) {
  Bytes file(input.begin(), input.end());
  if (!as_text(input).starts_with("\x89PNG")) return file;
  for (std::size_t at = kPngSignatureSize, size = 0; at + kPngChunkFrameSize <= file.size();
       at += kPngChunkFrameSize + size) {
    size = load_png_number(&file[at]);
    if (at + kPngChunkFrameSize + size > file.size()) break;
    store_png_number(png_checksum({&file[at + 4], 4 + size}), &file[at + 8 + size]);
  }
  return file;
}

void read_input(const std::string& reader, FileBytes input) {
  LoadLog log;
  if (reader == "scene") {
    for (const Model& model : load_scene(saved("input.toml", input), {}, log).models) check_model(model);
  } else if (reader == "obj") {
    check_model(read_obj(saved("input.obj", input), {}, log).model);
  } else if (reader == "mtl") {
    check_model(read_obj(saved("house.mtl", input).replace_extension(".obj"), {}, log).model);
  } else if (reader == "gltf" || reader == "glb") {
    check_model(read_gltf(saved("input." + reader, input), {}, log).model);
  } else {
    require(reader == "picture");
    half_size(decode_picture(with_right_checksums(input), {}), Content::color);
  }
}

}  // namespace
}  // namespace specula

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const char* reader = std::getenv("SPECULA_READER");
  try {
    specula::read_input(reader == nullptr ? "" : reader, {bytes, size});
  } catch (const specula::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
