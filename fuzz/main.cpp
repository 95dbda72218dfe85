// With libFuzzer this is its entry point. Without, it is a program that replays the files that it is given.
#include <cstdio>

#include "fuzz/targets.h"
#include "io/file.h"

extern "C" int LLVMFuzzerTestOneInput(const pngr::u8* data, size_t size) {
  pngr::fuzz::run_target({data, size});
  return 0;
}

#ifndef PNGR_LIBFUZZER
int main(int count, char** paths) {
  for (const char* path : std::span(paths + 1, paths + count)) {
    std::fprintf(stderr, "replaying %s\n", path);
    const auto file = pngr::io::File::open(path);
    pngr::Buffer input(file.size());
    file.read_at(0, input);
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
}
#endif
