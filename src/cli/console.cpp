#include "cli/console.h"

#include <atomic>
#include <cstdio>
#include <new>

#include "base/error.h"
#include "base/output_target.h"

namespace specula {
namespace {

std::atomic<bool> line_is_drawn = false;

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void print_result(std::string_view text) {
  print_passing_line("");
  write_stream(examine_output(kStandardOutput), as_bytes(text));
}

void print_message(std::string_view message) {
  print_passing_line("");
  write_error(std::string(message) + '\n');
}

void print_passing_line(std::string_view text) {
  const bool was_drawn = line_is_drawn.exchange(!text.empty());
  if (was_drawn || !text.empty()) write_error('\r' + std::string(text) + "\033[K");
}

std::string message_of(const std::exception& error) {
  if (dynamic_cast<const Error*>(&error) != nullptr) return error.what();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
  // oneTBB reports this as a plain runtime_error.
  if (std::string_view(error.what()).find("pthread_create") != std::string_view::npos) {
    return "cannot start another thread: allow the process more memory or threads, or give a lower --threads";
  }
  return printable(error.what());
}

}  // namespace specula
