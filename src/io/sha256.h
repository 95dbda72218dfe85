// SHA-256, which ties an archive to the files that it was made from.
#pragma once
#include <memory>

#include "base/hash.h"
#include "base/progress.h"
#include "io/file.h"

struct SHA256state_st;

namespace pngr::io {

class Sha256 {
 public:
  Sha256();
  Sha256(const Sha256&) = delete;
  Sha256& operator=(const Sha256&) = delete;
  ~Sha256();

  Sha256& add(Bytes bytes);
  [[nodiscard]] Digest finish();  // once

 private:
  std::unique_ptr<SHA256state_st> state_;
};

// Reads the file block by block, so none of it stays resident.
[[nodiscard]] Digest sha256_of(const File& file);
[[nodiscard]] Digest sha256_of(const File& file, Progress& progress);  // advances by bytes

}  // namespace pngr::io
