// The name that each node goes by in an exported GFA.
#pragma once
#include "unpack/node_list.h"

namespace pngr::unpack {

class SegmentNames {
 public:
  struct Entry {
    NodeId node;
    u64 name_start;
    u32 name_length;
    bool first;  // of its segment
    bool last;
  };

  // `most` is at least the number of nodes.
  SegmentNames(const io::Path& scratch_dir, u64 most);

  // Call for each node, by ascending id. Returns the name of its segment, valid until the next call. Archives that were
  // merged may use a name twice; the later segment then gets its first node's id added, as in "s1.2048".
  std::string_view add(const ListedNode& node);
  void finish();

  [[nodiscard]] u64 renamed() const noexcept { return renamed_; }
  // After `finish`. A `corrupt` error if there is no such node.
  [[nodiscard]] const Entry& find(NodeId node) const;
  [[nodiscard]] std::string_view name(const Entry& entry) const noexcept {
    return as_text(names_.bytes().subspan(entry.name_start, entry.name_length));
  }

 private:
  [[nodiscard]] bool claim(std::string_view name);

  io::ScratchStream entries_;
  io::ScratchStream names_;
  io::ScratchArray<std::array<u64, 2>> taken_;  // a hash table of the names' 128-bit hashes
  std::string name_;
  u64 renamed_ = 0;
};

}  // namespace pngr::unpack
