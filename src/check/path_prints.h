// Fingerprints of paths, with which `verify` compares hundreds of haplotypes without following each one alone.
#pragma once
#include "base/progress.h"
#include "source/gbz.h"

namespace pngr::check {

// The steps as a polynomial modulo 2^61 - 1, at a point that is drawn anew in each run. Whatever two paths of up to n
// steps are, their prints agree by chance with a probability of at most n / 2^61.
class PathPrinter {
 public:
  static constexpr u64 kEmpty = 1;

  PathPrinter();

  [[nodiscard]] u64 extended(u64 print, Handle step) const noexcept {
    const __uint128_t product = __uint128_t{print} * point_;
    const u64 sum = (static_cast<u64>(product) & kPrime) + static_cast<u64>(product >> 61) + (step & kPrime);
    return (sum & kPrime) + (sum >> 61);
  }

 private:
  static constexpr u64 kPrime = (u64{1} << 61) - 1;
  u64 point_;
};

// The print of each path, from the GBZ's records alone: it shares no code with the encoder's walk kernel. Empty if the
// records are damaged or have over `most_steps` steps, which a plain walk then explains.
[[nodiscard]] std::vector<u64> path_prints(const source::Gbz& graph, const PathPrinter& printer, u64 most_steps,
                                           unsigned threads, Progress& progress);

}  // namespace pngr::check
