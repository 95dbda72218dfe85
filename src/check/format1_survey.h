// What the passes that validate a format 1 archive find out and share.
#pragma once
#include "check/validate.h"
#include "format1/membership_index.h"
#include "reader/format1_reader.h"

namespace pngr::check {

struct SurveyedTile : reader::PlannedTile {
  format1::TileCounts counts;  // once its payload is checked
};

struct Format1Survey {
  explicit Format1Survey(reader::Session& session) : archive(session) {}

  reader::Format1Reader archive;
  std::vector<SurveyedTile> tiles;  // in the order of the directory
  std::vector<ByteRange> covered;   // by payloads and extensions
  std::vector<std::string> damage;

  std::shared_ptr<const format::Metadata> metadata;  // these are null or empty if absent or damaged
  std::optional<format1::MembershipIndex> membership;
  std::vector<format1::MemberSlot> member_slots;  // for each tile
  bool has_unknown_extension = false;

  u64 extension_stored_bytes = 0;
  u64 extension_decoded_bytes = 0;

  // Runs `work`, and notes the damage that it finds.
  template <class Work>
  void attempt(const Work& work) {
    if (std::string found = damage_in(work); !found.empty()) damage.push_back(std::move(found));
  }
  void cover_extension(const format::Locator& blob) {
    covered.push_back(blob.range);
    extension_stored_bytes += blob.range.length;
    extension_decoded_bytes += blob.decoded_length;
  }
};

// Calls `visit(number, bytes)` for each 4 KiB page of `pages`, reading many at a time.
template <class Visit>
void for_each_page(reader::Session& session, ByteRange pages, const Visit& visit) {
  constexpr u64 kReadBytes = 256 * format1::kPageBytes;
  for (u64 done = 0; done < pages.length; done += kReadBytes) {
    const Bytes bytes =
        session.bytes({{pages.offset + done, std::min(kReadBytes, pages.length - done)}, reader::Layer::directory});
    for (size_t at = 0; at < bytes.size(); at += format1::kPageBytes) {
      visit((done + at) / format1::kPageBytes, bytes.subspan(at, format1::kPageBytes));
    }
    session.release();
  }
}

}  // namespace pngr::check
