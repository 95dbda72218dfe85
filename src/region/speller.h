// Spells passes as bases or as steps. Text is made once for a tile's spine, and each pass copies slices of it.
#pragma once
#include <functional>

#include "region/passes.h"
#include "region/spine_text.h"
#include "region/tile_queue.h"

namespace pngr::region {

// A stretch of a pass, in its path's coordinates, and whether to read it backwards.
struct Spelling {
  const Pass* pass;
  Interval bases;
  bool turned;
};

// The trimmed rows, each in the direction of the queried path.
[[nodiscard]] std::vector<Spelling> row_spellings(const Passes& found);
// The whole passes, each in its own direction.
[[nodiscard]] std::vector<Spelling> pass_spellings(const Passes& found);

// Memory is bounded whatever the length and number of the spellings. The reader and the passes must outlive it.
class Speller {
 public:
  // Without `step_text` it spells bases. With it, each spelling must be of whole nodes.
  Speller(reader::Format2Reader& reader, const Passes& found, std::vector<Spelling> spellings, StepText step_text = {});

  [[nodiscard]] const std::vector<Spelling>& spellings() const noexcept { return spellings_; }
  [[nodiscard]] bool done() const noexcept { return spelling_ == spellings_.size(); }
  // Reads what `write` needs next. A step in the sense of session.h.
  void prepare();

  // Reads nothing. Appends until `out` has `enough` bytes, or more must be prepared. Calls `begin(index)` before each
  // spelling and `end(index)` after it. The first `lead` bytes of each are left out.
  using Hook = std::function<void(size_t index)>;
  void write(std::string& out, size_t enough, const Hook& begin, const Hook& end, u32 lead = 0);

 private:
  struct Copy {
    u32 begin;
    u32 end;
  };
  // One leg of one spelling.
  struct Item {
    u32 spelling;
    u32 leg;
    u32 first_copy = 0;
    u32 end_copy = 0;
    const std::string* text = nullptr;
  };
  struct TileText {
    std::vector<u32> items;
    std::array<std::string, 2> texts;  // of the spine, forwards and backwards
  };

  void plan_batch();
  void load(const WalkedTile& tile, TileText& held);

  reader::Format2Reader* reader_;
  const Passes* found_;
  std::vector<Spelling> spellings_;
  StepText step_text_;

  size_t planned_spelling_ = 0;  // where the next batch begins
  u32 planned_legs_ = 0;
  TileQueue queue_;
  std::map<TileId, TileText> tiles_;
  std::vector<Item> items_;
  std::vector<Copy> copies_;
  std::vector<u32> step_starts_;  // in the forward text of the tile being loaded, by place

  size_t spelling_ = 0;  // being written
  bool begun_ = false;
  u32 lead_ = 0;
  size_t item_ = 0;
};

}  // namespace pngr::region
