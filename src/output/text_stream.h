// Output that its reader pulls a piece at a time, so that memory stays bounded and nothing here blocks or writes.
#pragma once
#include <string>

#include "base/types.h"

namespace pngr::output {

inline constexpr size_t kChunkBytes = size_t{1} << 18;

class TextStream {
 public:
  TextStream() = default;
  TextStream(const TextStream&) = delete;
  TextStream& operator=(const TextStream&) = delete;
  virtual ~TextStream() = default;

  // Appends some text, about kChunkBytes or less and perhaps none, and says whether more may follow. A step in the
  // sense of reader/session.h: a call that a read interrupts has appended nothing, and is to be made again.
  virtual bool next(std::string& out) = 0;

  std::vector<std::string> notes;  // sentences for the user, which the caller may take away between steps
};

}  // namespace pngr::output
