// BLAKE3, for checksums and canonical hashes.
#pragma once
#include <blake3.h>

#include <array>
#include <string>

#include "base/types.h"

namespace pngr {

using Digest = std::array<u8, 32>;  // BLAKE3 or SHA-256
using Check = std::array<u8, 16>;   // the first half of a BLAKE3 digest

// Fastest when it is fed many kilobytes at a time.
class Blake3 {
 public:
  Blake3() noexcept { blake3_hasher_init(&state_); }
  Blake3& add(Bytes bytes) noexcept {
    blake3_hasher_update(&state_, bytes.data(), bytes.size());
    return *this;
  }
  [[nodiscard]] Digest digest() const noexcept { return finish<Digest>(); }
  [[nodiscard]] Check check() const noexcept { return finish<Check>(); }

 private:
  template <class Array>
  [[nodiscard]] Array finish() const noexcept {
    Array out{};
    blake3_hasher_finalize(&state_, out.data(), out.size());
    return out;
  }

  blake3_hasher state_;
};

[[nodiscard]] inline Check check_of(Bytes bytes) noexcept { return Blake3().add(bytes).check(); }

// Lower-case hexadecimal.
[[nodiscard]] std::string hex(Bytes bytes);

}  // namespace pngr
