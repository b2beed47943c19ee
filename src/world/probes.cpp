#include "world/probes.h"

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "world/material_traits.h"
#include "world/names.h"

namespace specula {
namespace {

void note_use(EnvironmentUses& uses, const Body& body) {
  const bool pbr = traits_of(body.material).rough;
  uses.filtered = uses.filtered || pbr || body.effects == Effects::raster;
  uses.irradiance = uses.rough = uses.rough || pbr;
}

bool overlap(const Box<float>& box, const Bounds& bounds) {
  return glm::all(glm::lessThanEqual(glm::dvec3(box.low), bounds.high)) &&
         glm::all(glm::lessThanEqual(bounds.low, glm::dvec3(box.high)));
}

WorldProbe place(const Probe& probe, const glm::dvec3& origin) {
  WorldProbe placed{.name = probe.name, .position = probe.position - origin, .size = probe.size};
  if (probe.box) {
    // Walls that lie on the box are inside it.
    const double slack = 1e-4 * probe.box->longest_side();
    placed.box = Box<float>{probe.box->low - origin - slack, probe.box->high - origin + slack};
  }
  return placed;
}

}  // namespace

void place_probes(World& world) {
  std::vector<int> boxed;
  for (const Probe& probe : world.scene->probes) {
    if (probe.box) boxed.push_back(static_cast<int>(world.probes.size()));
    world.probes.push_back(place(probe, world.origin));
  }
  std::ranges::stable_sort(boxed, {}, [&](int index) {
    const glm::vec3 size = world.probes[index].box->size();
    return size.x * size.y * size.z;
  });

  for (Body& body : world.bodies) {
    if (!traits_of(body.material).looks_up || body.bounds.empty()) continue;
    const CubemapChoice& choice = body.material->cubemap;
    if (choice.kind == CubemapChoice::Kind::probe) body.probe = choice.probe;
    if (choice.kind == CubemapChoice::Kind::own) {
      body.probe = static_cast<int>(world.probes.size());
      world.probes.push_back({.name = name_of(*world.scene, body.name), .position = body.bounds.centre()});
      limits::kProbes.enforce(world.probes.size());
    }
    if (body.probe) note_use(world.probes[*body.probe].uses, body);
    if (choice.kind != CubemapChoice::Kind::automatic) continue;
    for (const int index : boxed) {
      if (!overlap(*world.probes[index].box, body.bounds)) continue;
      note_use(world.probes[index].uses, body);
      body.boxed_probes.push_back(index);
    }
  }
}

std::vector<Presence> presence_in_probe(const World& world, int probe) {
  std::set<std::pair<int, std::optional<int>>> hidden;
  if (probe < std::ssize(world.scene->probes)) {
    for (const PartName& name : world.scene->probes[probe].hide) hidden.emplace(name.object, name.slot);
  }
  std::vector<Presence> presence;
  presence.reserve(world.bodies.size());
  for (const Body& body : world.bodies) {
    const bool absent = hidden.contains({body.name.object, body.name.slot}) || hidden.contains({body.name.object, {}});
    presence.push_back(absent ? Presence::absent : body.probe == probe ? Presence::unseen : Presence::shown);
  }
  return presence;
}

}  // namespace specula
