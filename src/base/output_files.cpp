#include "base/output_files.h"

#include <algorithm>

namespace specula {

void OutputFiles::reserve(const std::filesystem::path& file) { entry_for(file); }

void OutputFiles::reserve_folder(const std::filesystem::path& folder) {
  drafts_.rehearse(examine_output_folder(folder));
}

void OutputFiles::write(const std::filesystem::path& file, std::span<const std::uint8_t> bytes) {
  Entry& entry = entry_for(file);
  if (entry.target.is_stream) {
    entry.held.assign(bytes.begin(), bytes.end());
  } else {
    drafts_.write(entry.target, bytes);
  }
}

void OutputFiles::write(const std::filesystem::path& file, std::string_view text) { write(file, as_bytes(text)); }

void OutputFiles::refuse_inputs() const {
  for (const auto& [file, entry] : entries_) refuse_input(entry.target);
}

bool OutputFiles::replaces_files() const {
  return std::ranges::any_of(entries_, [](const auto& entry) { return entry.second.target.replaced.has_value(); });
}

void OutputFiles::commit() {
  refuse_inputs();
  // Streams cannot be taken back, and are the likelier to fail.
  for (const auto& [file, entry] : entries_) {
    if (!entry.held.empty()) write_stream(entry.target, entry.held);
  }
  drafts_.publish();
  entries_.clear();
}

OutputFiles::Entry& OutputFiles::entry_for(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = entries_.find(file); known != entries_.end()) return known->second;

  const OutputTarget target = examine_output(file);
  refuse_input(target);
  if (target.path != "/dev/null" && !ledger_.claim(target.path))
    target.refuse("two outputs of this run would go there");
  if (!target.is_stream) drafts_.rehearse(target);
  return entries_[file] = {target};
}

void OutputFiles::refuse_input(const OutputTarget& target) const {
  if (ledger_.is_input(target.path)) target.refuse("this run reads it, and an input is never overwritten");
}

}  // namespace specula
