#include "output/names.h"

#include "base/escape.h"
#include "base/types.h"

namespace pngr::output {
namespace {

std::string escape_first(std::string name, std::string_view letters) {
  if (!name.empty() && letters.find(name[0]) != std::string_view::npos) name.replace(0, 1, percent_escape(name[0]));
  return name;
}

}  // namespace

std::string table_cell(std::string_view name) {
  // A sign alone runs nothing, and names such as "-35_box" are in use.
  const bool may_call = name.find_first_of("(|") != std::string_view::npos;
  return escape_first(escape_controls(name), may_call ? "=@\"+-" : "=@\"");
}

std::string first_cell(std::string_view name) { return escape_first(table_cell(name), "#"); }

std::string vcf_contig(std::string_view name) {
  std::string out;
  for (const char letter : escape_letters(name, " ,\"'`\\<>()[]{}")) {
    out += static_cast<u8>(letter) < 0x80 ? std::string(1, letter) : percent_escape(letter);
  }
  return escape_first(std::move(out), "*=#");
}

}  // namespace pngr::output
