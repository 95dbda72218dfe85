// Damage that gets past an archive's checksums and compression, as a hostile writer's would. The linker routes the
// calls to BLAKE3, zstd and mmap through tamper.cpp, so the code under test is the code that ships.
#pragma once
#include <functional>
#include <map>

#include "base/hash.h"

namespace pngr::fuzz {

class Tamperer {
 public:
  using Reading = std::function<void(Bytes archive)>;

  // Has `read` read the sound archive once, and learns its checksums and zstd frames.
  Tamperer(Buffer archive, Reading read);

  // Has it read a damaged one. Each four bytes of `patches` name the file or a decoded frame, a 16-bit offset in it,
  // and the byte to put there.
  void read_damaged(Bytes patches);

  // For the wrapped functions.
  void on_check(u64 hashed_bytes, Check& check);
  void on_frame(size_t stored_bytes, std::span<u8> decoded);

 private:
  void run(Bytes archive);
  void patch(size_t part, std::span<u8> bytes) const;

  Buffer archive_;
  Reading read_;
  bool learning_ = true;
  std::map<u64, std::vector<Check>> checks_;  // by the length of what was hashed
  std::vector<size_t> frames_;                // their stored lengths
  Bytes patches_;
};

}  // namespace pngr::fuzz
