#include "scene/gltf/cameras_and_lights.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/limits.h"
#include "scene/gltf/values.h"

namespace specula::gltf {
namespace {

/// One of a node's axes in the model, whatever its scale.
glm::dvec3 axis_of(const glm::dmat4& model_from_node, const glm::dvec3& axis) {
  const glm::dvec3 direction = glm::dmat3(model_from_node) * axis;
  return glm::length(direction) > 0 ? glm::normalize(direction) : axis;
}

Lens lens_of(const Document& document, int index, const glm::dmat4& model_from_node) {
  const tinygltf::Camera& camera = document.model().cameras[index];
  Lens lens{.position = model_from_node[3], .up = axis_of(model_from_node, {0, 1, 0})};
  // Far from the origin, a step of 1 would be lost in rounding.
  lens.look_at = lens.position + axis_of(model_from_node, {0, 0, -1}) * std::max(1.0, glm::length(lens.position) / 1e6);
  const bool orthographic = camera.type == "orthographic";
  lens.near = std::clamp(orthographic ? camera.orthographic.znear : camera.perspective.znear, 0.0, kLargestFactor);
  if (orthographic) {
    lens.ortho_height = 2 * std::min(std::abs(camera.orthographic.ymag), kLargestFactor);
  } else {
    lens.fov = glm::degrees(camera.perspective.yfov);
  }
  if (lens.ortho_height == 0 || lens.fov <= 0 || lens.fov >= 180) {
    document.warn(fmt::format("camera {} has an impossible field of view, and gets the default one", index));
    lens.ortho_height.reset();
    lens.fov = Lens().fov;
  }
  return lens;
}

Light::Type type_of(const Document& document, const tinygltf::Light& light) {
  if (light.type == "directional") return Light::Type::directional;
  if (light.type == "point") return Light::Type::point;
  if (light.type != "spot") document.fail(fmt::format("a light has the unknown type '{}'", light.type));
  return Light::Type::spot;
}

Light light_of(const Document& document, const tinygltf::Light& source, const glm::dmat4& model_from_node) {
  Light light{.type = type_of(document, source)};
  light.color = glm::clamp(vector_or<3>(source.color, {1, 1, 1}), 0.0, kLargestFactor);
  // glTF's white surface gives back 1/pi of the light on it, and Specula's all of it.
  light.intensity = static_cast<float>(std::clamp(source.intensity, 0.0, kLargestFactor) / std::numbers::pi);
  light.position = model_from_node[3];
  light.direction = axis_of(model_from_node, {0, 0, -1});
  const double outer = std::clamp(glm::degrees(source.spot.outerConeAngle), 0.0, 90.0);
  light.outer_angle = static_cast<float>(outer);
  light.inner_angle = static_cast<float>(std::clamp(glm::degrees(source.spot.innerConeAngle), 0.0, outer));
  if (source.range > 0 && light.type != Light::Type::directional) {
    light.range = static_cast<float>(std::clamp(source.range, 1 / kLargestFactor, kLargestFactor));
  }
  return light;
}

}  // namespace

std::vector<Camera> read_cameras(const Document& document, const Hierarchy& hierarchy) {
  std::vector<Camera> cameras;
  UniqueNames names;
  for (const int shown : hierarchy.shown) {
    const tinygltf::Node& node = document.model().nodes[shown];
    if (node.camera == -1) continue;
    const std::string& name = document.at(document.model().cameras, node.camera, "camera").name;
    cameras.push_back({names.take(name.empty() ? node.name : name, "camera", node.camera),
                       lens_of(document, node.camera, hierarchy.model_from_node[shown])});
  }
  return cameras;
}

std::vector<Light> read_lights(const Document& document, const Hierarchy& hierarchy) {
  std::vector<Light> lights;
  UniqueNames names;
  for (const int shown : hierarchy.shown) {
    const tinygltf::Node& node = document.model().nodes[shown];
    const int light = index(extension(node.extensions, "KHR_lights_punctual"), "light");
    if (light == -1) continue;
    limits::kLights.enforce(lights.size() + 1, document.where());
    const tinygltf::Light& source = document.at(document.model().lights, light, "light");
    lights.push_back(light_of(document, source, hierarchy.model_from_node[shown]));
    lights.back().name = names.take(source.name.empty() ? node.name : source.name, "light", light);
  }
  return lights;
}

}  // namespace specula::gltf
