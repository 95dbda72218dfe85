// Spells parts of tracks, as VCF wants them.
#pragma once
#include "region/alignment.h"
#include "region/spine_text.h"

namespace pngr::region {

// The texts that alleles are slices of, for one tile. Each is made when it is first needed.
struct AlleleTexts {
  std::array<std::string, 2> letters;  // forwards and backwards
  std::array<std::string, 2> steps;
  std::vector<u32> step_starts;
};

class TrackReader {
 public:
  // `texts` has an entry for each of the loaded tiles, and must outlive the results.
  TrackReader(const LoadedPasses& loaded, const Track& track, std::span<AlleleTexts> texts)
      : loaded_(&loaded), texts_(texts), spans_(loaded.spans(track.pass, track.turned)) {}

  // Each is quickest when `part` lies near the last one.
  void spell(Interval part, SlicedText& out);
  // As `>1<2`: the nodes that overlap `part`.
  [[nodiscard]] SlicedText traversal(Interval part);

 private:
  // Calls `visit(span, texts, from, to)` for the spans that overlap `part`.
  template <class Visit>
  void read(Interval part, const Visit& visit);

  const LoadedPasses* loaded_;
  std::span<AlleleTexts> texts_;
  std::vector<Span> spans_;
  size_t span_ = 0;
  u64 start_ = 0;                     // of that span
  const WalkedTile* tile_ = nullptr;  // last read, and its place in `texts_`
  size_t tile_index_ = 0;
};

}  // namespace pngr::region
