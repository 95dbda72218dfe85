#include "scene/words.h"

namespace pngr::scene {
namespace {

// In ems. The bytes that continue a UTF-8 character take no room.
float byte_width(char byte) noexcept {
  const auto code = static_cast<u8>(byte);
  if (code >= 0x80) return code >= 0xC0 ? 0.9F : 0;
  if (std::string_view(" ,.:;|'()ijlftrI").find(byte) != std::string_view::npos) return 0.35F;
  if (std::string_view("mwMW%@#").find(byte) != std::string_view::npos) return 0.95F;
  return byte >= 'A' && byte <= 'Z' ? 0.74F : 0.63F;
}

}  // namespace

std::string length_text(u64 bases) {
  if (bases < 1000) return text("{} bp", bases);
  const bool mega = bases >= 999'500;
  const double value = static_cast<double>(bases) / (mega ? 1e6 : 1e3);
  return text("{:.{}g} {}", value, value < 999.5 ? 3 : 6, mega ? "Mb" : "kb");
}

u64 round_step(double least) {
  for (u64 power = 1;; power *= 10) {
    for (const u64 factor : {1, 2, 5}) {
      if (static_cast<double>(power * factor) >= least || power > UINT64_MAX / 100) return power * factor;
    }
  }
}

std::string counted(u64 count, std::string_view noun) {
  return text("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string share_text(u64 part, u64 whole) {
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(std::max<u64>(whole, 1));
  return text("{} of {} ({:.{}f}%)", with_commas(part), with_commas(whole), percent, percent < 10 ? 1 : 0);
}

std::string region_text(std::string_view name, Interval bases) {
  return text("{}:{}-{}", name, with_commas(bases.start), with_commas(bases.end));
}

float text_width(std::string_view words, float size) noexcept {
  float ems = 0;
  for (const char byte : words) ems += byte_width(byte);
  return ems * size;
}

std::string fitted(std::string_view words, float size, float width) {
  if (text_width(words, size) <= width) return std::string(words);
  size_t kept = 0;
  for (float room = (width / size) - 1; kept < words.size() && byte_width(words[kept]) <= room; ++kept) {
    room -= byte_width(words[kept]);
  }
  return kept == 0 ? std::string() : std::string(words.substr(0, kept)) + "…";
}

}  // namespace pngr::scene
