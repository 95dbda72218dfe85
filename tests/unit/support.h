// What the C++ tests share: where the data is, a temporary folder, and a check for errors.
#pragma once
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "io/file.h"
#include "pngr/error.h"

namespace pngr::test {

inline io::Path source_path(std::string_view relative) { return io::Path(PNGR_SOURCE_DIR) / relative; }
// Such as "fixtures/plain.gbz".
inline io::Path data_path(std::string_view relative) { return source_path("tests/data") / relative; }

inline std::string read_file(const io::Path& path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = testing::TempDir() + "pngr-XXXXXX";
    path_ = ::mkdtemp(name.data());
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const io::Path& path() const { return path_; }
  io::Path operator/(std::string_view name) const { return path_ / name; }
  [[nodiscard]] io::Path write(std::string_view name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
  }

 private:
  io::Path path_;
};

// Expects `work` to throw an `Error` of this kind whose message holds `part`.
template <class Work>
void expect_error(ErrorKind kind, std::string_view part, const Work& work) {
  try {
    static_cast<void>(work());
    ADD_FAILURE() << "no error, where one about \"" << part << "\" was due";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), kind) << error.what();
    EXPECT_THAT(error.what(), testing::HasSubstr(std::string(part)));
  }
}

}  // namespace pngr::test
