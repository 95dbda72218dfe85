// Unpacks the zstd sections of a GBZ for the length of one run.
#pragma once
#include <functional>
#include <list>

#include "source/gbz.h"

namespace pngr::source {

// Streams the `size` bytes that `packed` decodes to into `write`. Any other size is a `corrupt` error.
void unpack_section(Bytes packed, u64 size, Progress& progress, const std::function<void(Bytes)>& write);

// Small sections go to memory, and large ones to scratch files unless `in_memory` is set.
class UnpackedSections final : public SectionStore {
 public:
  UnpackedSections(io::Path scratch_dir, bool in_memory, Progress& progress)
      : scratch_dir_(std::move(scratch_dir)), in_memory_(in_memory), progress_(&progress) {}

  Bytes unpack(std::string_view name, Bytes packed, u64 size) override;

 private:
  io::Path scratch_dir_;
  bool in_memory_;
  Progress* progress_;
  std::list<Buffer> buffers_;
  std::list<io::MappedFile> files_;
};

}  // namespace pngr::source
