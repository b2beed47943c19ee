#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>

namespace specula {

struct WorldCounts;

/// `load` is reading and decoding files, `write` is encoding and writing them, and the others are all the rest.
enum class Stage { load, build, render, write };

/// Where a run's time went, and how much it did. It is for one thread.
class Stats {
 public:
  /// The time from now until the next call counts as this stage's. A stage may be entered many times.
  void enter(Stage stage);
  /// Adds to one of the "counts", such as "pixels" or "pictures".
  void count(const std::string& name, std::uint64_t amount);
  void count(const WorldCounts& world);
  void count_picture(glm::ivec2 size);

  /// What --stats writes.
  std::string json();

 private:
  using Clock = std::chrono::steady_clock;

  Stage stage_ = Stage::build;
  Clock::time_point entered_ = Clock::now();
  std::array<double, 4> seconds_{};
  std::map<std::string, std::uint64_t> counts_;
};

}  // namespace specula
