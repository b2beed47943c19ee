#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "base/progress.h"

namespace specula {

/// A bar on standard error, if that is a terminal and the work takes long enough to need one. It leaves no trace.
class ProgressBar {
 public:
  ProgressBar(std::string_view label, bool quiet);
  ~ProgressBar();

  /// For the part of the work that runs from `begin` to `end` of the whole. It is empty if no bar is to be shown.
  Progress part(double begin = 0, double end = 1);

 private:
  void show(double share);

  std::string label_;
  bool visible_;
  std::mutex mutex_;
  double share_ = 0;
  std::chrono::steady_clock::time_point drawn_ = std::chrono::steady_clock::now();
};

}  // namespace specula
