// The one reader of text inputs: plain, gzip or bgzip, from a file or a pipe.
#pragma once
#include <cstdlib>
#include <optional>

#include "io/input_stream.h"

namespace pngr::io {

// Drops a UTF-8 byte-order mark, and LF or CRLF line ends; the last line needs none. UTF-16, lone CR line ends and
// other compressions are errors that name the cause. Every error names the file.
class LineReader {
 public:
  static constexpr size_t kLongestLine = size_t{2} << 30;

  explicit LineReader(const Path& path, RawObserver observer = {});  // "-" is standard input
  explicit LineReader(File file, RawObserver observer = {});

  // The next line, valid until the next call; nothing at the end. Blank lines are returned too.
  [[nodiscard]] std::optional<std::string_view> next();
  // What is buffered past the last line; before the first, at least the first 8 bytes of a text that has them.
  [[nodiscard]] std::string_view peek() const noexcept { return {buffer_.get() + start_, end_ - start_}; }

  [[nodiscard]] u64 line_number() const noexcept { return line_number_; }         // of the last line, from 1
  [[nodiscard]] bool lacks_line_end() const noexcept { return lacks_line_end_; }  // the last line
  [[nodiscard]] const std::string& name() const noexcept { return input_.file().name(); }
  [[nodiscard]] std::string place() const;  // "NAME: line N", for messages
  [[nodiscard]] const InputStream& input() const noexcept { return input_; }

 private:
  struct Free {
    void operator()(char* memory) const noexcept { std::free(memory); }
  };

  bool read_more();
  std::string_view take_line(size_t length, size_t terminator);

  InputStream input_;
  std::unique_ptr<char, Free> buffer_;  // `realloc` grows a long line without copying it
  size_t capacity_ = 0;
  size_t start_ = 0;
  size_t end_ = 0;
  bool ended_ = false;
  bool lacks_line_end_ = false;
  u64 line_number_ = 0;
};

}  // namespace pngr::io
