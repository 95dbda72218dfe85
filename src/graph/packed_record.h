// A GBWT record as GBZ and format 1 store it: the successors of one handle, then runs that say which of them each
// occurrence takes. Bytes: docs/format-1.md, "Packed record".
#pragma once
#include "base/bytes.h"
#include "graph/handle.h"

namespace pngr {

// One visit of a path to a handle.
struct Position {
  Handle handle = kPathEnd;
  u64 index = 0;
  bool operator==(const Position&) const = default;
};

// Reads one untrusted record: call `successors`, and then at most one of `runs` and `count`.
class PackedRecord {
 public:
  explicit PackedRecord(Bytes bytes) : in_(bytes), sigma_(in_.varint()) {}

  [[nodiscard]] u64 sigma() const noexcept { return sigma_; }

  // Calls `visit(handle, first_index)` for each successor, ascending. The first may be `kPathEnd`.
  template <class Visit>
  [[gnu::always_inline]] void successors(const Visit& visit) {
    Handle handle = 0;
    for (u64 rank = 0; rank < sigma_; ++rank) {
      const Handle previous = handle;
      handle += in_.varint();
      if (rank != 0 && handle <= previous) damaged("its successors do not ascend");
      visit(handle, visit_number());
    }
  }

  // Calls `visit(rank, length)` for each run, until it returns false. A length is less than 2^33.
  template <class Visit>
  [[gnu::always_inline]] void runs(const Visit& visit) {
    if (sigma_ == 1) return short_runs(std::integral_constant<u32, 1>(), visit);
    if (sigma_ == 2) return short_runs(std::integral_constant<u32, 2>(), visit);
    if (sigma_ == 0) return in_.expect_end();
    if (sigma_ < 255) return short_runs(static_cast<u32>(sigma_), visit);
    while (!in_.done()) {
      const u64 rank = in_.varint();
      if (rank >= sigma_) damaged("a run names no successor");
      if (!visit(static_cast<u32>(rank), u64{in_.varint32()} + 1)) return;
    }
  }

  // The number of occurrences.
  [[gnu::always_inline]] u64 count() {
    u64 total = 0;
    runs([&](u32, u64 length) {
      total += length;
      return true;
    });
    return total;
  }

 private:
  // `Sigma` is a constant for the common records, which saves a division on every run.
  template <class Sigma, class Visit>
  [[gnu::always_inline]] void short_runs(Sigma sigma, const Visit& visit) {
    const u32 longest = 256 / sigma;
    while (!in_.done()) {
      const u32 code = in_.byte();
      u64 length = (code / sigma) + 1;
      if (length == longest) length += visit_count();
      if (!visit(code % sigma, length)) return;
    }
  }
  // With hundreds of haplotypes, indexes and lengths often take two bytes, which the reader does not do inline.
  [[gnu::always_inline]] bool has_two_byte_varint() const noexcept {
    const Bytes next = in_.rest();
    return next.size() >= 2 && next[0] >= 0x80 && next[1] != 0 && next[1] < 0x80;
  }
  [[gnu::always_inline]] u32 two_byte_varint() {
    const Bytes bytes = in_.take(2);
    return (bytes[0] & 0x7FU) | (u32{bytes[1]} << 7);
  }
  [[gnu::always_inline]] u64 visit_number() { return has_two_byte_varint() ? two_byte_varint() : in_.varint(); }
  [[gnu::always_inline]] u32 visit_count() { return has_two_byte_varint() ? two_byte_varint() : in_.varint32(); }
  [[noreturn]] static void damaged(const char* why);

  ByteReader in_;
  u64 sigma_;
};

// Where occurrence `index` of the record goes next.
[[nodiscard]] Position follow_record(Bytes record, u64 index);

// Appends a run in the packed form, for a record with `sigma` successors.
void pack_run(ByteWriter& out, u64 sigma, u64 rank, u64 length);

}  // namespace pngr
