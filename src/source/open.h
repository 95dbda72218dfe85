// Opens an input graph of any kind.
#pragma once
#include <memory>

#include "base/fail.h"
#include "base/progress.h"
#include "io/file.h"
#include "source/source.h"

namespace pngr::source {

struct OpenOptions {
  io::Path scratch_dir;
  io::Path cache;               // a folder made by `source-cache build`; empty for none
  bool trust_cache = false;     // see SourceCache
  bool in_memory = false;       // unpack a GBZ into memory, not into scratch files
  u32 max_node_length = 65536;  // longer GFA segments are cut
  unsigned threads = 1;
};

// `path` is a GBZ, a GFA, or "-" for a GFA on standard input.
[[nodiscard]] std::unique_ptr<Source> open_source(const io::Path& path, const OpenOptions& options, Progress& progress);

class Gbz;
class SectionStore;
[[nodiscard]] bool is_gbz(const io::File& file);
[[nodiscard]] std::unique_ptr<Gbz> open_gbz(io::File file, std::unique_ptr<SectionStore> sections);

// Runs `work`, which reads the graph in `file_name`. A GBZ is checked only as it is used, so damage can come to light
// at any point; this names the file and the remedy.
template <class Work>
decltype(auto) explain_damage(const std::string& file_name, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::corrupt) throw;
    corrupt("{}: the file is damaged: {}. Copy, download or build it again.", file_name, error.what());
  }
}

}  // namespace pngr::source
