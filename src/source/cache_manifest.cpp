#include "source/cache_manifest.h"

#include <charconv>

#include "base/fail.h"
#include "base/json_writer.h"
#include "io/json.h"
#include "io/parallel.h"

namespace pngr::source {
namespace {

constexpr std::string_view kMagic = "pngr-source-cache";
constexpr u64 kCacheVersion = 1;

// What is not hexadecimal reads as zeros, which the manifest's own checksum then catches.
template <class Array>
Array from_hex(const io::Json& json) {
  const std::string& digits = json.string();
  Array bytes{};
  for (size_t at = 0; at < std::min(bytes.size(), digits.size() / 2); ++at) {
    std::from_chars(&digits[2 * at], &digits[2 * at] + 2, bytes[at], 16);
  }
  return bytes;
}

std::vector<Check> read_blocks(const io::Json& json) {
  std::vector<Check> blocks;
  for (const io::Json& block : json.items()) blocks.push_back(from_hex<Check>(block));
  return blocks;
}

void write_fields(JsonWriter& json, const CacheManifest& manifest, bool with_blocks) {
  const auto write_blocks = [&](std::string_view key, const BlockChecks& checks) {
    if (!with_blocks) return;
    json.key(key).array([&] {
      for (const Check& check : checks.blocks) json.value(hex(check));
    });
  };
  json.field("magic", kMagic).field("cacheFormatVersion", kCacheVersion);
  json.field("sourceGbzBytes", manifest.source.size).field("sourceGbzSha256", hex(manifest.source_sha256));
  json.field("gbzSerializationVersion", manifest.gbz_version);
  write_blocks("sourceBlocks", manifest.source);
  json.key("entries").array([&] {
    for (const auto& entry : manifest.entries) {
      json.object([&] {
        json.field("name", entry.first).field("bytes", entry.second.size);
        write_blocks("blocks", entry.second);
      });
    }
  });
}

Check own_check(const CacheManifest& manifest) {
  const auto fields = [&](JsonWriter& json) { write_fields(json, manifest, true); };
  return check_of(as_bytes(json_object(JsonWriter::Layout::compact, fields)));
}

}  // namespace

BlockChecks block_checks(Bytes bytes, unsigned threads, Progress& progress) {
  BlockChecks checks{bytes.size(), std::vector<Check>(ceil_div(bytes.size(), kCacheBlockBytes))};
  io::parallel_for(checks.blocks.size(), threads, [&](size_t index, unsigned /*worker*/) {
    const Bytes rest = bytes.subspan(index * kCacheBlockBytes);
    const Bytes block = rest.first(std::min<u64>(rest.size(), kCacheBlockBytes));
    checks.blocks[index] = check_of(block);
    progress.advance(block.size());
  });
  return checks;
}

std::string CacheManifest::to_json(bool with_blocks) const {
  return json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
    write_fields(json, *this, with_blocks);
    if (with_blocks) json.field("check", hex(own_check(*this)));
  });
}

CacheManifest CacheManifest::read(const io::Path& path) {
  const io::Json json = io::Json::read(path);
  if (json.at("magic").string() != kMagic || json.at("cacheFormatVersion").whole_number() != kCacheVersion) {
    corrupt("{} is from another program or another version of pngr", path.string());
  }
  CacheManifest manifest{.gbz_version = json.at("gbzSerializationVersion").whole_number(),
                         .source_sha256 = from_hex<Digest>(json.at("sourceGbzSha256")),
                         .source = {json.at("sourceGbzBytes").whole_number(), read_blocks(json.at("sourceBlocks"))}};
  for (const io::Json& entry : json.at("entries").items()) {
    manifest.entries[entry.at("name").string()] = {entry.at("bytes").whole_number(), read_blocks(entry.at("blocks"))};
  }
  if (from_hex<Check>(json.at("check")) != own_check(manifest)) corrupt("{} fails its checksum", path.string());
  return manifest;
}

}  // namespace pngr::source
