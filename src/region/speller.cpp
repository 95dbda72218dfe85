#include "region/speller.h"

#include <utility>

#include "base/fail.h"
#include "region/spans.h"

namespace pngr::region {
namespace {

// A batch holds the text of its tiles and the slices of its legs, and decodes each of its tiles once. Decoding takes as
// long as spelling some tens of legs, so many haplotypes get a batch that spans a whole human chromosome.
bool batch_has_room(size_t tiles, size_t legs, size_t spellings) {
  constexpr size_t kFewSpellings = 4;
  const size_t most_tiles = spellings <= kFewSpellings ? 1024 : 10240;
  return tiles < most_tiles && legs < std::max<size_t>(32768, 48 * tiles);
}

}  // namespace

std::vector<Spelling> row_spellings(const Passes& found) {
  std::vector<Spelling> spellings;
  for (const Pass& pass : found.passes) {
    if (pass.row) spellings.push_back({&pass, pass.row->bases, pass.row->reverse});
  }
  return spellings;
}

std::vector<Spelling> pass_spellings(const Passes& found) {
  std::vector<Spelling> spellings;
  spellings.reserve(found.passes.size());
  for (const Pass& pass : found.passes) spellings.push_back({&pass, pass.bases, false});
  return spellings;
}

Speller::Speller(reader::Format2Reader& reader, const Passes& found, std::vector<Spelling> spellings,
                 StepText step_text)
    : reader_(&reader),
      found_(&found),
      spellings_(std::move(spellings)),
      step_text_(std::move(step_text)),
      queue_(reader) {}

void Speller::prepare() {
  if (item_ == items_.size() && !done()) plan_batch();
  while (const auto tile = queue_.next()) load(*tile, tiles_.at(tile->id));
}

void Speller::plan_batch() {
  if (!items_.empty()) reader_->session().release();
  tiles_.clear();
  items_.clear();
  copies_.clear();
  item_ = 0;
  while (planned_spelling_ < spellings_.size() && batch_has_room(tiles_.size(), items_.size(), spellings_.size())) {
    const Spelling& spelling = spellings_[planned_spelling_];
    const Pass& pass = *spelling.pass;
    const u32 leg = spelling.turned ? pass.end_leg - 1 - planned_legs_ : pass.first_leg + planned_legs_;
    tiles_[found_->legs[leg].tile].items.push_back(static_cast<u32>(items_.size()));
    items_.push_back({static_cast<u32>(planned_spelling_), leg});
    if (++planned_legs_ == pass.end_leg - pass.first_leg) {
      planned_legs_ = 0;
      ++planned_spelling_;
    }
  }
  queue_ = TileQueue(*reader_);
  for (const auto& [id, held] : tiles_) queue_.add({&id, 1});
}

void Speller::load(const WalkedTile& tile, TileText& held) {
  if (step_text_) held.texts[0] = spine_text(tile, false, step_text_, &step_starts_);
  const u32* const starts = step_text_ ? step_starts_.data() : tile.spine_offsets.data();
  const u32 total = starts[tile.records.size()];
  SliceCursor cursor;
  for (const u32 index : held.items) {
    Item& item = items_[index];
    const Spelling& spelling = spellings_[item.spelling];
    const Leg& leg = found_->legs[item.leg];
    const Interval wanted = piece_offsets(tile, leg, found_->offsets(*spelling.pass, spelling.bases));
    const bool reverse = tile.pieces[leg.piece].reverse != spelling.turned;
    std::string& text = held.texts[reverse ? 1 : 0];
    if (text.empty()) text = spine_text(tile, reverse, step_text_);
    item.text = &text;
    item.first_copy = static_cast<u32>(copies_.size());
    const bool whole = wanted.length() == tile.piece_lengths[leg.piece];
    cursor.for_each(tile, leg.piece, wanted, [&](Slice slice, u64 offset) {
      if (!whole && step_text_) slice = cut_slice(tile, slice, offset, wanted);
      Copy copy{starts[slice.begin], starts[slice.end]};
      if (!whole && !step_text_) {
        const Interval part = wanted.clipped({offset, offset + (copy.end - copy.begin)});
        copy = {copy.begin + static_cast<u32>(part.start - offset), copy.begin + static_cast<u32>(part.end - offset)};
      }
      copies_.push_back(reverse ? Copy{total - copy.end, total - copy.begin} : copy);
    });
    if (copies_.size() > UINT32_MAX / 2) fail(ErrorKind::limit, "the region loops too often to spell; ask for less");
    item.end_copy = static_cast<u32>(copies_.size());
    if (reverse) std::reverse(copies_.begin() + item.first_copy, copies_.end());
  }
  held.items = {};
}

void Speller::write(std::string& out, size_t enough, const Hook& begin, const Hook& end, u32 lead) {
  while (item_ < items_.size() && out.size() < enough) {
    if (!std::exchange(begun_, true)) {
      lead_ = lead;
      begin(spelling_);
    }
    Item& item = items_[item_];
    const char* const text = item.text->data();
    for (; item.first_copy < item.end_copy; ++item.first_copy) {
      if (out.size() >= enough) return;
      const Copy copy = copies_[item.first_copy];
      const u32 from = copy.begin + std::exchange(lead_, 0);
      out.append(text + from, copy.end - from);
    }
    ++item_;
    if ((item_ < items_.size() ? items_[item_].spelling : planned_spelling_) != spelling_) {
      begun_ = false;
      end(spelling_++);
    }
  }
}

}  // namespace pngr::region
