#include "reader/sections.h"

#include "reader/archive_format.h"
#include "reader/format1_reader.h"
#include "reader/format2_reader.h"

namespace pngr::reader {

Sections::Sections(Session& session) {
  if (archive_format(session) == 1) {
    const Format1Reader reader(session);
    all = reader.root().extensions;
    pages = reader.root().data;
    return;
  }
  const Format2Reader reader(session);
  base = reader.root().data_offset;
  pages = {base, reader.root().data_size};
  for (const auto& [type, locator] : reader.root().sections) {
    all.push_back({type, locator});
    all.back().descriptor.range.offset += base;
  }
}

std::optional<format::Locator> Sections::descriptor(std::string_view type) const {
  const auto found = std::ranges::find(all, type, &format1::Extension::type);
  return found == all.end() ? std::nullopt : std::optional(found->descriptor);
}

}  // namespace pngr::reader
