#include "region/track_reader.h"

#include "base/escape.h"
#include "region/sites.h"
#include "region/subgraph.h"

namespace pngr::region {
namespace {

// VCF has no other letters, and htslib reads any other in a reference as N.
std::string vcf_letters(std::string bases) {
  static constexpr std::array<char, 256> kLetters = [] {
    std::array<char, 256> letters{};
    letters.fill('N');
    for (const char base : {'A', 'C', 'G', 'T'})
      letters[static_cast<u8>(base)] = letters[static_cast<u8>(base + 32)] = base;
    return letters;
  }();
  for (char& base : bases) base = kLetters[static_cast<u8>(base)];
  return bases;
}

void append_step(std::string& out, const WalkedTile& tile, u32 node, bool reverse) {
  out += reverse ? '<' : '>';
  const size_t start = out.size();
  append_segment_name(out, tile, node);
  if (!tile.segments.empty())
    out.replace(start, out.size(), escape_letters(std::string_view(out).substr(start), kInfoLetters));
}

}  // namespace

template <class Visit>
void TrackReader::read(Interval part, const Visit& visit) {
  while (start_ > part.start) start_ -= spans_[--span_].length();
  for (; span_ < spans_.size() && !part.empty(); ++span_) {
    const Span& span = spans_[span_];
    const u64 end = start_ + span.length();
    if (end > part.start) {
      if (span.tile != tile_) tile_index_ = loaded_->tile_index(span.tile->id);
      tile_ = span.tile;
      visit(span, texts_[tile_index_], static_cast<u32>(std::max(part.start, start_) - start_),
            static_cast<u32>(std::min(part.end, end) - start_));
    }
    if (end >= part.end) break;
    start_ = end;
  }
}

void TrackReader::spell(Interval part, SlicedText& out) {
  out.clear();
  read(part, [&](const Span& span, AlleleTexts& texts, u32 from, u32 to) {
    std::string& letters = texts.letters[span.reverse ? 1 : 0];
    if (letters.empty()) letters = vcf_letters(spine_text(*span.tile, span.reverse));
    const std::vector<u32>& offsets = span.tile->spine_offsets;
    const u32 first = span.reverse ? offsets.back() - offsets[span.slice.end] : offsets[span.slice.begin];
    out.add({letters.data() + first + from, to - from});
  });
}

SlicedText TrackReader::traversal(Interval part) {
  SlicedText out;
  read(part, [&](const Span& span, AlleleTexts& texts, u32 from, u32 to) {
    if (texts.steps[0].empty()) texts.steps[0] = spine_text(*span.tile, false, append_step, &texts.step_starts);
    std::string& steps = texts.steps[span.reverse ? 1 : 0];
    if (steps.empty()) steps = spine_text(*span.tile, true, append_step);
    const Interval wanted = span.reverse ? Interval{span.length() - to, span.length() - from} : Interval{from, to};
    const Slice slice = cut_slice(*span.tile, span.slice, 0, wanted);
    const std::vector<u32>& starts = texts.step_starts;
    const u32 first = span.reverse ? starts.back() - starts[slice.end] : starts[slice.begin];
    out.add({steps.data() + first, starts[slice.end] - starts[slice.begin]});
  });
  return out;
}

}  // namespace pngr::region
