// Draws a job with OSPRay's scivis renderer.
#include <ospray/ospray.h>
#include <ospray/ospray_util.h>
#include <ospray/version.h>

#include <cstdio>
#include <numbers>
#include <stdexcept>

#include "peer.h"
#include "stopwatch.h"

namespace specula::bench {
namespace {

template <class Handle>
Handle committed(Handle handle) {
  ospCommit(handle);
  return handle;
}

/// OSPRay reads `values` in place, so they must outlive the object.
template <class Value>
void share(OSPObject object, const char* name, OSPDataType type, const std::vector<Value>& values) {
  if (!values.empty()) ospSetObject(object, name, ospNewSharedData1D(values.data(), type, values.size()));
}

OSPGeometry make_geometry(const PlainMesh& mesh) {
  OSPGeometry geometry = ospNewGeometry("mesh");
  share(geometry, "vertex.position", OSP_VEC3F, mesh.positions);
  share(geometry, "vertex.normal", OSP_VEC3F, mesh.normals);
  share(geometry, "vertex.texcoord", OSP_VEC2F, mesh.uvs);
  share(geometry, "index", OSP_VEC3UI, mesh.triangles);
  return committed(geometry);
}

OSPMaterial make_material(const LoadedJob& job, const JobMaterial& source) {
  OSPMaterial material = ospNewMaterial("obj");
  ospSetParam(material, "kd", OSP_VEC3F, &source.color);
  if (!source.texture.empty()) {
    const Texels& texels = job.textures.at(source.texture);
    OSPTexture texture = ospNewTexture("texture2d");
    ospSetUInt(texture, "format", OSP_TEXTURE_SRGBA);
    ospSetObject(texture, "data", ospNewSharedData2D(texels.values.data(), OSP_VEC4UC, texels.size.x, texels.size.y));
    ospSetObject(material, "map_kd", committed(texture));
  }
  return committed(material);
}

OSPGroup make_group(const LoadedJob& job, const JobObject& object) {
  OSPGeometricModel model = ospNewGeometricModel(make_geometry(job.geometry[object.mesh]));
  ospSetObject(model, "material", make_material(job, job.materials[object.material]));
  OSPGroup group = ospNewGroup();
  ospSetObjectAsData(group, "geometry", OSP_GEOMETRIC_MODEL, committed(model));
  // For one picture, the quick BVH pays on a large mesh and the good one on a small mesh.
  constexpr std::size_t kLargeMesh = 100'000;
  ospSetBool(group, "dynamicScene", job.geometry[object.mesh].triangles.size() > kLargeMesh);
  return committed(group);
}

std::vector<OSPInstance> make_instances(const LoadedJob& job) {
  std::map<std::pair<int, int>, OSPGroup> groups;
  std::vector<OSPInstance> instances;
  for (const JobObject& object : job.objects) {
    OSPGroup& group = groups[{object.mesh, object.material}];
    if (group == nullptr) group = make_group(job, object);
    OSPInstance instance = ospNewInstance(group);
    const glm::mat4x3 transform(object.world_from_mesh);
    ospSetParam(instance, "transform", OSP_AFFINE3F, &transform);
    instances.push_back(committed(instance));
  }
  return instances;
}

std::vector<OSPLight> make_lights(const Job& job) {
  std::vector<OSPLight> lights;
  const auto add = [&](OSPLight light, const glm::vec3& color) {
    ospSetParam(light, "color", OSP_VEC3F, &color);
    ospSetBool(light, "visible", 0);
    lights.push_back(committed(light));
  };
  add(ospNewLight("ambient"), job.ambient);
  for (const JobLight& source : job.lights) {
    OSPLight light = ospNewLight(source.directional ? "distant" : "sphere");
    ospSetParam(light, source.directional ? "direction" : "position", OSP_VEC3F, &source.vector);
    add(light, source.color * std::numbers::pi_v<float>);
  }
  return lights;
}

OSPRenderer make_renderer(const Job& job) {
  OSPRenderer renderer = ospNewRenderer("scivis");
  ospSetBool(renderer, "shadows", 1);
  ospSetInt(renderer, "aoSamples", 0);
  ospSetInt(renderer, "pixelSamples", job.samples);
  ospSetUInt(renderer, "pixelFilter", job.samples > 1 ? OSP_PIXELFILTER_BOX : OSP_PIXELFILTER_POINT);
  ospSetVec4f(renderer, "backgroundColor", job.sky.r, job.sky.g, job.sky.b, 1);
  return committed(renderer);
}

OSPCamera make_camera(const JobView& view, glm::vec2 size) {
  OSPCamera camera = ospNewCamera("perspective");
  ospSetParam(camera, "position", OSP_VEC3F, &view.eye);
  ospSetParam(camera, "direction", OSP_VEC3F, &view.forward);
  ospSetParam(camera, "up", OSP_VEC3F, &view.up);
  ospSetFloat(camera, "fovy", view.fov);
  ospSetFloat(camera, "aspect", size.x / size.y);
  return committed(camera);
}

Phases draw(const LoadedJob& job, const std::filesystem::path& out) {
  if (ospInit() != OSP_NO_ERROR) throw std::runtime_error("OSPRay did not start");
  // The first world and renderer finish starting the library, which is not building.
  OSPWorld world = committed(ospNewWorld());
  OSPRenderer renderer = make_renderer(job);

  Stopwatch watch;
  const std::vector<OSPInstance> instances = make_instances(job);
  const std::vector<OSPLight> lights = make_lights(job);
  share(world, "instance", OSP_INSTANCE, instances);
  share(world, "light", OSP_LIGHT, lights);
  ospCommit(world);
  OSPFrameBuffer frame = ospNewFrameBuffer(job.size.x, job.size.y, OSP_FB_SRGBA, OSP_FB_COLOR);
  Phases phases{.build = watch.lap()};

  for (const JobView& view : job.views) {
    ospResetAccumulation(frame);
    ospRenderFrameBlocking(frame, renderer, make_camera(view, job.size), world);
    const void* pixels = ospMapFrameBuffer(frame, OSP_FB_COLOR);
    phases.render += watch.lap();
    save_picture(out, view, job.size, static_cast<const std::uint8_t*>(pixels));
    ospUnmapFrameBuffer(pixels, frame);
    phases.write += watch.lap();
  }
  return phases;
}

}  // namespace
}  // namespace specula::bench

int main(int count, char** arguments) {
  if (count == 2 && arguments[1] == std::string("--version")) {
    std::puts(OSPRAY_VERSION);
    return 0;
  }
  return specula::bench::run_driver(count, arguments, specula::bench::draw);
}
