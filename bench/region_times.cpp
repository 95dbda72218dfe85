// region_times ARCHIVE FORMAT|rows REGION...: prints the seconds that each region takes in process with empty caches,
// as a JSON list. A format writes its text, and `rows` asks for its haplotypes. Each time is the least of five.
#include <chrono>
#include <cstdio>

#include "base/json_writer.h"
#include "pngr/archive.h"

int main(int count, char** words) try {
  using Clock = std::chrono::steady_clock;
  if (count < 4) return 2;
  const pngr::Archive archive(words[1]);
  const bool as_text = std::string_view(words[2]) != "rows";
  std::vector<double> seconds;
  for (const char* region : std::span(words + 3, words + count)) {
    double least = 1e9;
    for (int run = 0; run < 5; ++run) {
      archive.clear_caches();
      size_t size = 0;
      const auto start = Clock::now();
      if (as_text) {
        archive.write({region}, [&](std::string_view text) { size += text.size(); }, {words[2]});
      } else {
        size = archive.query(region).haplotypes().size();
      }
      least = std::min(least, std::chrono::duration<double>(Clock::now() - start).count());
      if (size == 0) return 1;
    }
    seconds.push_back(least);
  }
  std::string out;
  pngr::JsonWriter(out).value(seconds);
  return std::puts(out.c_str()) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
