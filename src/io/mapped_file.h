// A file mapped into memory, with little of it resident however large it is.
#pragma once
#include "io/file.h"

namespace pngr::io {

// While large mappings exist, a background thread hands their pages back to the page cache whenever too many are
// resident. Touching a page again costs a minor fault and no read.
class MappedFile {
 public:
  enum class Access : u8 { read, write };

  // Maps all of `file`, at its present size. Writes go to the file.
  explicit MappedFile(File file, Access access = Access::read);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] const File& file() const noexcept { return file_; }
  [[nodiscard]] Bytes bytes() const noexcept { return bytes_; }
  [[nodiscard]] std::span<u8> writable_bytes() const noexcept { return bytes_; }  // only with Access::write
  // A `changed` error if the file has been written to since it was mapped.
  void expect_unchanged() const;

 private:
  File file_;
  std::string version_;
  std::span<u8> bytes_;
};

}  // namespace pngr::io
