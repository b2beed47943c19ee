#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "cli/console.h"

namespace specula {
namespace {

constexpr int kBarWidth = 30;
constexpr std::chrono::milliseconds kInterval{100};

}  // namespace

ProgressBar::ProgressBar(std::string_view label, bool quiet)
    : label_(printable(label)), visible_(!quiet && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() { print_passing_line(""); }

Progress ProgressBar::part(double begin, double end) {
  if (!visible_) return {};
  return [this, begin, end](double share) { show(begin + (end - begin) * share); };
}

void ProgressBar::show(double share) {
  // No worker waits for the terminal.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  const auto now = std::chrono::steady_clock::now();
  if (!lock || now - drawn_ < kInterval) return;
  drawn_ = now;
  share_ = std::clamp(share, share_, 1.0);
  const std::string filled(static_cast<std::size_t>(share_ * kBarWidth), '#');
  print_passing_line(fmt::format("[{:<{}}] {:3.0f}% {:.40}", filled, kBarWidth, share_ * 100, label_));
}

}  // namespace specula
