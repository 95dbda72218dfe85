// Checks an archive of either format on its own. See docs/commands.md, "validate".
#pragma once
#include "base/progress.h"
#include "io/file.h"
#include "reader/store.h"

namespace pngr::check {

struct ValidateOptions {
  bool full = false;  // also derive every tile's walks
  unsigned threads = 1;
  u64 max_queued_bytes = u64{512} << 20;  // for tiles that are being checked; fewer threads run if they are huge
  io::Path scratch_dir;
};

struct Validation {
  unsigned format = 0;
  std::vector<std::pair<std::string_view, u64>> counts;  // under their names in the report
  std::vector<std::string> damage;                       // a sentence for each damaged part; empty if all is sound
};

// An archive whose root cannot be read is an error. Any other damage is in the result.
[[nodiscard]] Validation validate(reader::Store& store, const ValidateOptions& options, Progress& progress);

// For an archive that was just written: its first damage is a `corrupt` error.
void expect_valid(const io::File& archive, const ValidateOptions& options, Progress& progress);

// Runs `work`, and returns what it finds wrong with the archive's bytes, without the remedy; empty if nothing.
template <class Work>
[[nodiscard]] std::string damage_in(const Work& work) {
  try {
    work();
    return {};
  } catch (const Error& error) {
    const ErrorKind kind = error.kind();
    if (kind != ErrorKind::corrupt && kind != ErrorKind::unsupported && kind != ErrorKind::limit) throw;
    const std::string_view message = error.what();
    return std::string(message.substr(0, message.find(". Fetch the archive again")));
  }
}

}  // namespace pngr::check
