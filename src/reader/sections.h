// The optional parts of an archive of either format: format 1's extensions, or format 2's sections.
#pragma once
#include <optional>

#include "format1/extensions.h"
#include "reader/session.h"

namespace pngr::reader {

struct Sections {
  explicit Sections(Session& session);  // one round, for the root

  [[nodiscard]] std::optional<format::Locator> descriptor(std::string_view type) const;

  std::vector<format1::Extension> all;  // with offsets from the file's start
  u64 base = 0;                         // what the offsets inside a descriptor count from
  ByteRange pages;                      // where they may point
};

}  // namespace pngr::reader
