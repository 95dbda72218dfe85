// Sweeps of damage to format 1 and to a GBZ, and the damaged files of pangenome-range.
#include "check/validate.h"
#include "driver/open.h"
#include "encoder/encode.h"
#include "format1/hashes.h"
#include "io/json.h"
#include "reader/format1_paths.h"
#include "support.h"

namespace pngr {
namespace {

Buffer bytes_of(const io::Path& path) {
  const std::string bytes = test::read_file(path);
  return {bytes.begin(), bytes.end()};
}

Buffer encoded(const io::Path& graph, unsigned format, const test::TemporaryFolder& folder) {
  Progress quiet;
  const io::Path output = folder / "out.pngr";
  encoder::encode({.input = graph,
                   .output = output,
                   .output_options = {.replace = true},
                   .format = format,
                   .window_size = 200,
                   .path_membership = true},
                  quiet);
  return bytes_of(output);
}

bool is_valid(const Buffer& bytes) {
  try {
    Progress quiet;
    return check::validate(*driver::open_archive_in_memory(bytes, "test.pngr"), {}, quiet).damage.empty();
  } catch (const Error&) {
    return false;
  }
}

// All that a query says, or nothing if it fails.
std::optional<std::string> answer(const Buffer& bytes) {
  try {
    const auto store = driver::open_archive_in_memory(bytes, "test.pngr");
    reader::Session session(*store);
    reader::Format1Reader archive(session);
    const reader::Format1Region region = archive.query({"REF", "chr1", {150, 250}});
    std::string said = hex(graph_hash(region.graph, region.query));
    for (const auto& tile : region.tiles) said += hex(tile_hash(*tile));
    for (const auto& [id, path] : reader::Format1Paths(archive).members(region.plan, region.tiles).paths) {
      said += path.canonical_name;
    }
    return said;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Of the zeros that fill directory pages, every 64th byte stands for the rest.
bool is_skipped_filling(const Buffer& bytes, size_t at) {
  constexpr size_t kMargin = 64;
  return at % kMargin != 0 && at >= kMargin && at + kMargin < bytes.size() &&
         std::ranges::all_of(Bytes(bytes).subspan(at - kMargin, 2 * kMargin), [](u8 value) { return value == 0; });
}

TEST(Format1Damage, EveryChangedBitAndTruncationIsCaughtAndNoQueryIsMisled) {
  const test::TemporaryFolder folder;
  const Buffer sound = encoded(test::data_path("fixtures/cycles.gbz"), 1, folder);
  const std::optional<std::string> right = answer(sound);
  ASSERT_TRUE(is_valid(sound) && right);
  const auto expect_caught = [&](const Buffer& bytes, size_t bit) {
    EXPECT_FALSE(is_valid(bytes)) << "bit " << bit % 8 << " of byte " << bit / 8;
    EXPECT_THAT(answer(bytes), testing::AnyOf(std::nullopt, right)) << "bit " << bit % 8 << " of byte " << bit / 8;
  };
  for (size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    if (is_skipped_filling(sound, bit / 8)) continue;
    Buffer bytes = sound;
    bytes[bit / 8] ^= 1U << (bit % 8);
    expect_caught(bytes, bit);
    if (bit % 8 == 0) expect_caught({sound.begin(), sound.begin() + static_cast<std::ptrdiff_t>(bit / 8)}, bit);
  }
  Buffer longer = sound;
  longer.push_back(0);
  EXPECT_FALSE(is_valid(longer));
}

// A GBZ has no checksum, so some changes give another graph. None may crash, hang or leave an unsound archive.
TEST(GbzDamage, AChangedOrTruncatedGbzIsRefusedOrEncodedSoundlyInEitherFormat) {
  const test::TemporaryFolder folder;
  const std::string sound = test::read_file(test::data_path("fixtures/cycles.gbz"));
  const auto is_refused = [&](const std::string& bytes, unsigned format) {
    try {
      const Buffer archive = encoded(folder.write("in.gbz", bytes), format, folder);
      Progress quiet;
      EXPECT_THAT(check::validate(*driver::open_archive_in_memory(archive, "out"), {.full = true}, quiet).damage,
                  testing::IsEmpty());
      return false;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("in.gbz"));
      return true;
    }
  };
  for (size_t at = 0; at < sound.size(); ++at) {
    SCOPED_TRACE(at);
    std::string bytes = sound;
    bytes[at] = static_cast<char>(bytes[at] ^ (1 << ((at + (at / 8)) % 8)));
    for (const unsigned format : {1, 2}) {
      EXPECT_TRUE(at == 0 || is_refused(sound.substr(0, at), format));
      is_refused(bytes, format);
    }
  }
}

TEST(Format1Conformance, TheBarePartsThatPangenomeRangeRejectsAreRejected) {
  const char* const given = std::getenv("PNGR_REFERENCE");  // NOLINT(concurrency-mt-unsafe)
  const io::Path program = given != nullptr ? given : test::source_path("../shared/tools/reference");
  if (!exists(program)) GTEST_SKIP() << "needs pangenome-range (PNGR_REFERENCE)";
  const test::TemporaryFolder folder;
  const std::string command = text("'{}' fixtures export '{}' >/dev/null", program.string(), folder.path().string());
  ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe)

  const std::map<std::string, std::function<void(Bytes)>> decoders{
      {"regional-payload", [](Bytes bytes) { std::ignore = format1::decode_region_tile(bytes); }},
      {"archive-metadata", [](Bytes bytes) { std::ignore = format::decode_metadata(bytes); }},
      {"zstd-frame", [](Bytes bytes) {
         Buffer out;
         format::decompress(bytes, UINT32_MAX, out);
       }}};
  const io::Json manifest = io::Json::read(folder / "manifest.json");
  for (const io::Json& failure : manifest.at("expectedFailures").items()) {
    const std::string& kind = failure.at("inputKind").string();
    const Buffer bytes = bytes_of(folder / failure.at("file").string());
    EXPECT_TRUE(kind == "archive" ? !is_valid(bytes) : !check::damage_in([&] { decoders.at(kind)(bytes); }).empty())
        << failure.at("id").string();
  }
  decoders.at("regional-payload")(bytes_of(folder / "format-v1.payload.raw"));
  decoders.at("archive-metadata")(bytes_of(folder / "format-v1-optional-extension.archive-meta.bin"));
  decoders.at("zstd-frame")(bytes_of(folder / "format-v1.payload.zstd6"));
}

}  // namespace
}  // namespace pngr
