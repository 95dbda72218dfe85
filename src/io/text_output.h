// Where a command's result goes.
#pragma once
#include "io/output_file.h"

namespace pngr::io {

// Standard output for an empty path or "-". A regular file is replaced by `finish`, and untouched without it; a pipe or
// a device is written directly. A name that ends in ".gz" or ".bgz" gets BGZF, which gzip and htslib both read.
// A reader that has closed the pipe is a `cancelled` error; any other failed write is an `io` error.
class TextOutput {
 public:
  explicit TextOutput(const Path& path = {}, unsigned threads = 1);  // the threads compress

  void write(std::string_view text);  // buffered
  void finish();

 private:
  void flush();
  void emit(Bytes bytes);

  std::optional<OutputFile> file_;
  std::optional<File> stream_;
  bool compress_;
  unsigned threads_;
  std::string pending_;
};

// The whole of a short result, in one call.
void write_text(const Path& path, std::string_view text);

}  // namespace pngr::io
