#include "scene/gltf/draco.h"

#include <draco/compression/decode.h>
#include <fmt/core.h>

#include <optional>

#include "scene/gltf/values.h"

namespace specula::gltf {
namespace {

/// Nothing, if a point has no value.
std::optional<Buffer<glm::vec4>> values_of(const draco::PointAttribute& attribute, std::uint32_t points) {
  if (!attribute.is_mapping_identity() && attribute.indices_map_size() < points) return std::nullopt;
  Buffer<glm::vec4> values(points, glm::vec4(0, 0, 0, 1));
  const auto components = static_cast<std::int8_t>(std::min<int>(attribute.num_components(), 4));
  for (std::uint32_t point = 0; point < points; ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size() || !attribute.ConvertValue(value, components, &values[point].x)) {
      return std::nullopt;
    }
  }
  return values;
}

}  // namespace

DracoMesh decode_draco(const Document& document, const tinygltf::Primitive& primitive, std::uint64_t most_triangles) {
  const tinygltf::Value& settings = extension(primitive.extensions, kDracoExtension);
  const int view = index(settings, "bufferView");
  const auto fail = [&](std::string_view cause) {
    document.fail(fmt::format("the Draco data in buffer view {} is corrupt: {}", view, cause));
  };
  const std::span<const std::uint8_t> bytes = document.view(view);
  draco::DecoderBuffer input;
  input.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  draco::Mesh mesh;
  const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&input, &mesh);
  if (!status.ok()) fail(status.error_msg_string());
  if (mesh.num_faces() == 0 || mesh.num_faces() > most_triangles) fail("its triangles are not those of its accessors");

  DracoMesh result{.triangles = Buffer<glm::uvec3>(mesh.num_faces())};
  for (std::uint32_t at = 0; at < mesh.num_faces(); ++at) {
    const draco::Mesh::Face& face = mesh.face(draco::FaceIndex(at));
    result.triangles[at] = {face[0].value(), face[1].value(), face[2].value()};
  }
  const tinygltf::Value& identifiers = member(settings, "attributes");
  for (const auto& [name, accessor] : primitive.attributes) {
    if (!identifiers.Has(name)) continue;
    const int position = mesh.GetAttributeIdByUniqueId(index(identifiers, name));
    if (position < 0) fail("it lacks " + name);
    draco::PointAttribute& attribute = *mesh.attribute(position);
    attribute.set_normalized(document.at(document.model().accessors, accessor, "accessor").normalized);
    std::optional<Buffer<glm::vec4>> values = values_of(attribute, mesh.num_points());
    if (!values) fail("it lacks some of " + name);
    result.attributes[name] = std::move(*values);
  }
  return result;
}

}  // namespace specula::gltf
