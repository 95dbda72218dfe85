#include "graph/node_table.h"

#include <array>

#include "base/fail.h"

namespace pngr {
namespace {

constexpr std::array<char, 256> kComplement = [] {
  constexpr std::string_view letters = "ACGTRYKMBDHVacgtrykmbdhv";
  constexpr std::string_view partners = "TGCAYRMKVHDBtgcayrmkvhdb";
  std::array<char, 256> table{};
  for (size_t code = 0; code < table.size(); ++code) table[code] = static_cast<char>(code);
  for (size_t i = 0; i < letters.size(); ++i) table[static_cast<u8>(letters[i])] = partners[i];
  return table;
}();

}  // namespace

void NodeTable::end_node(NodeId id) {
  if (u64{bases.size()} > UINT32_MAX) fail(ErrorKind::limit, "the nodes hold over 4 GiB of bases; ask for less");
  ids.push_back(id);
  starts.push_back(static_cast<u32>(bases.size()));
}

void NodeTable::clear() {
  ids.clear();
  starts.resize(1);
  bases.clear();
}

std::optional<u32> NodeTable::find(NodeId id) const noexcept {
  const auto found = std::ranges::lower_bound(ids, id);
  if (found == ids.end() || *found != id) return std::nullopt;
  return static_cast<u32>(found - ids.begin());
}

void append_oriented(std::string& out, std::string_view sequence, bool reverse) {
  if (!reverse) {
    out += sequence;
    return;
  }
  out.resize(out.size() + sequence.size());
  std::ranges::transform(sequence, out.rbegin(), [](char base) { return kComplement[static_cast<u8>(base)]; });
}

}  // namespace pngr
