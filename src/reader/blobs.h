// Loads the checksummed blocks that index structures are made of.
#pragma once
#include "base/fail.h"
#include "format/blob.h"
#include "reader/session.h"

namespace pngr::reader {

[[nodiscard]] inline Want page_want(const format::Locator& locator) noexcept {
  return {locator.range, Layer::extension};
}

// `format::open_blob`, with a `limit` error if the blob would decode to more than `most` bytes.
[[nodiscard]] inline Bytes open_blob_within(Bytes stored, const format::Locator& locator, u64 most, Buffer& scratch) {
  if (locator.decoded_length > most) {
    fail(ErrorKind::limit, "it decodes to {} bytes, and the limit is {}", locator.decoded_length, most);
  }
  return format::open_blob(stored, locator, scratch);
}

// `decode(content)` of a descriptor or a page, cached. `what` names it in messages.
template <class T, class Decode>
[[nodiscard]] std::shared_ptr<const T> load_page(Session& session, const format::Locator& locator,
                                                 std::string_view what, const Decode& decode) {
  const auto place = [&] { return text("{} at offset {}", what, locator.range.offset); };
  return session.load<T>(page_want(locator), [&](Bytes stored) {
    return at_place(place, [&] {
      Buffer scratch;
      return decode(open_blob_within(stored, locator, session.limits().page_bytes, scratch));
    });
  });
}

}  // namespace pngr::reader
