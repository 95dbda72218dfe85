// Text for people: standard error, and amounts.
#pragma once
#include <string>

#include "base/digits.h"
#include "base/types.h"

namespace pngr::cli {

// Writes `content` as it is to standard error. A failure is ignored, since there is nowhere left to report it.
void print_to_stderr(std::string_view content);
// "pngr: MESSAGE" and a line end, on standard error.
void print_message(std::string_view message);

// `content` with control characters other than line ends and tabs, and bytes that are not UTF-8, as \xNN. Names come
// from strangers' files, and must not steer a terminal.
[[nodiscard]] std::string printable(std::string_view content);

[[nodiscard]] std::string in_words(std::string_view snake_case);        // "snake case"
[[nodiscard]] std::string amount(double value, std::string_view unit);  // "1.23 MB", "45.6 kb", "789 tiles"

}  // namespace pngr::cli
