// A description that is written once, and comes out as lines for people or as JSON.
#pragma once
#include <map>

#include "base/json_writer.h"
#include "graph/path_info.h"

namespace pngr::cli {

// Keys are in snake_case; the lines show them as words. The lines cut long lists short, and JSON never does.
class FactSheet {
 public:
  explicit FactSheet(bool as_json);
  FactSheet(const FactSheet&) = delete;
  FactSheet& operator=(const FactSheet&) = delete;

  // What is absent or empty is null in JSON, and has no line.
  FactSheet& count(std::string_view key, std::optional<u64> value);
  FactSheet& word(std::string_view key, std::string_view value);
  FactSheet& flag(std::string_view key, bool value);
  FactSheet& list(std::string_view key, const std::vector<std::string>& values);
  FactSheet& tags(std::string_view key, const std::map<std::string, std::string>& values);
  // A length of 0 means that it is not known.
  FactSheet& paths(std::string_view key, const std::vector<PathInfo>& values);

  [[nodiscard]] std::string finish();

 private:
  void line(std::string_view key, std::string_view value);
  void lines(std::string_view key, const std::vector<std::string>& values);

  bool as_json_;
  std::string document_;
  JsonWriter json_{document_, JsonWriter::Layout::indented};
  std::string lines_;
};

}  // namespace pngr::cli
