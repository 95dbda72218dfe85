// Names from strangers' files, made safe for tab-separated text.
#pragma once
#include <string>
#include <string_view>

namespace pngr {

// "%XX".
[[nodiscard]] std::string percent_escape(char letter);
// Control characters become %XX, as in GFF3, so that a name stays in its column and on its line.
[[nodiscard]] std::string escape_controls(std::string_view name);
// The same, and so do `letters`.
[[nodiscard]] std::string escape_letters(std::string_view name, std::string_view letters);

}  // namespace pngr
