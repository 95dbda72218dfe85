#include <sys/stat.h>

#include <cmath>
#include <random>

#include "base/json_writer.h"
#include "io/json.h"
#include "io/line_reader.h"
#include "io/text_output.h"
#include "support.h"

namespace pngr::io {
namespace {

using Lines = std::vector<std::string>;
using test::expect_error;
using test::read_file;

class Io : public testing::Test {
 protected:
  static Lines lines_in(const Path& path) {
    Lines lines;
    for (LineReader reader(path); const auto line = reader.next();) lines.emplace_back(*line);
    return lines;
  }
  Lines lines_of(std::string_view content) { return lines_in(folder.write("in.txt", content)); }
  std::string bgzf(std::string_view content, unsigned threads = 1) {
    TextOutput output(folder / "out.gz", threads);
    output.write(content);
    output.finish();
    return read_file(folder / "out.gz");
  }
  [[nodiscard]] auto file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  test::TemporaryFolder folder;
};

TEST_F(Io, LinesAreTheSameHoweverTheFileWasSaved) {
  const Lines expected = {"a\tb", "", "c"};
  for (const char* content : {"a\tb\n\nc\n", "a\tb\n\nc", "a\tb\r\n\r\nc\r\n", "\xef\xbb\xbf\x61\tb\n\nc\n"}) {
    EXPECT_EQ(lines_of(content), expected);
    EXPECT_EQ(lines_of(bgzf(content)), expected);
  }
  EXPECT_EQ(lines_of(bgzf("a\t") + bgzf("b\n\nc")), expected);
  EXPECT_EQ(lines_of(""), Lines{});
}

TEST_F(Io, LinesOfAnyLengthComeBackThroughBgzfAtAnyThreadCount) {
  std::mt19937 random(1);
  Lines lines;
  std::string content;
  for (unsigned bits = 0; bits < 44; ++bits) {
    std::string& line = lines.emplace_back(random() % (size_t{1} << (bits % 22)), ' ');
    for (char& letter : line) letter = static_cast<char>(14 + (random() % 200));  // barely compressible
    content += line + '\n';
  }
  const std::string packed = bgzf(content);
  EXPECT_TRUE(packed == bgzf(content, 3));
  EXPECT_TRUE(lines_of(content) == lines);
  EXPECT_TRUE(lines_of(packed) == lines);

  std::string seen;
  for (LineReader reader(folder / "out.gz", [&](Bytes raw) { seen += as_text(raw); }); reader.next();) {
  }
  EXPECT_TRUE(seen == packed);
}

TEST_F(Io, EveryTruncationOfBgzfIsAnErrorEvenBetweenBlocks) {
  const std::string packed = bgzf("one\ntwo\n");
  for (size_t size = 2; size < packed.size(); ++size) {
    expect_error(ErrorKind::corrupt, "truncated", [&] { return lines_of(packed.substr(0, size)); });
  }
}

TEST_F(Io, OtherEncodingsAreNamed) {
  expect_error(ErrorKind::unsupported, "UTF-16", [&] { return lines_of("\xff\xfe\x61"); });
  expect_error(ErrorKind::unsupported, "zstd", [&] { return lines_of("\x28\xb5\x2f\xfd"); });
  expect_error(ErrorKind::corrupt, "line 2: it holds a carriage return", [&] { return lines_of("a\nb\rc\r"); });
}

TEST_F(Io, ATextThatChangesWhileItIsReadIsAnError) {
  LineReader reader(folder.write("in.txt", "the first line\nthe second line\n"));
  std::ignore = folder.write("in.txt", "short\n");
  expect_error(ErrorKind::changed, "in.txt", [&] {
    while (reader.next()) {
    }
  });
}

TEST_F(Io, AnOutputAppearsOnlyWhenCommitted) {
  const Path path = folder.write("out", "old");
  expect_error(ErrorKind::io, "--force", [&] { OutputFile(path, {}); });
  OutputFile(path, {.replace = true}).append(as_bytes("abandoned"));
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(file_count(), 1);

  OutputFile output(path, {.replace = true});
  const std::string large(size_t{5} << 20, 'x');
  for (const std::string& part : {std::string("head"), large, std::string("tail, and more")})
    output.append(as_bytes(part));
  output.write_at(0, as_bytes("H"));
  output.truncate(large.size() + 8);
  output.append(as_bytes("!"));
  output.commit();
  EXPECT_TRUE(read_file(path) == "Head" + large + "tail!");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Io, AnOutputHoldsAllItsPartsWhateverTheirSizes) {
  std::mt19937 random(1);
  std::string expected;
  OutputFile out(folder / "parts", {});
  for (int part = 0; part < 200; ++part) {
    const std::string bytes(random() % (size_t{2} << (part % 20)), static_cast<char>('a' + (part % 26)));
    out.append(as_bytes(bytes));
    expected += bytes;
    if (part % 30 != 29) continue;
    expected.resize(expected.size() - (random() % 100));
    out.truncate(expected.size());
  }
  out.commit();
  EXPECT_TRUE(read_file(folder / "parts") == expected);
}

TEST_F(Io, AFileThatAppearsMeanwhileIsNotReplaced) {
  OutputFile output(folder / "out", {});
  const Path path = folder.write("out", "theirs");
  expect_error(ErrorKind::io, "already exists", [&] { output.commit(); });
  EXPECT_EQ(read_file(path), "theirs");
}

TEST_F(Io, ASecondWriterIsRefusedAndLeavesTheFirstAlone) {
  OutputFile first(folder / "out", {});
  first.append(as_bytes("first"));
  expect_error(ErrorKind::io, "another run", [&] { OutputFile(folder / "out", {}); });
  first.commit();
  EXPECT_EQ(read_file(folder / "out"), "first");
}

TEST_F(Io, ReplacingKeepsPermissionsAndLinks) {
  const Path target = folder.write(std::string(255, 'n'), "old");
  std::filesystem::permissions(target, std::filesystem::perms::owner_all);
  std::filesystem::create_symlink(target.filename(), folder / "link");
  write_text(folder / "link", "new");
  EXPECT_EQ(read_file(target), "new");
  EXPECT_EQ(std::filesystem::status(target).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(Io, AnInputIsRecognisedUnderAnyName) {
  const Path input = folder.write("in", "data");
  std::filesystem::create_symlink("in", folder / "soft");
  std::filesystem::create_hard_link(input, folder / "hard");
  std::filesystem::create_symlink("future", folder / "dangling");
  for (const char* name : {"in", "./in", "soft", "hard"}) {
    expect_error(ErrorKind::usage, "destroy the input", [&] { refuse_overwriting(folder / name, input, "the input"); });
  }
  expect_error(ErrorKind::usage, "destroy", [&] { refuse_overwriting(folder / "dangling", folder / "future", ""); });
  EXPECT_NO_THROW(refuse_overwriting(folder / "other", input, ""));
}

TEST(JsonWriter, WritesEveryKindOfValue) {
  const auto members = [](JsonWriter& json) {
    json.field("n", UINT64_MAX).field("list", std::vector{-1.5, std::nan("")}).field("none", std::optional<bool>());
    json.key("empty").object([] {});
  };
  EXPECT_EQ(json_object(JsonWriter::Layout::compact, members),
            "{\"n\":18446744073709551615,\"list\":[-1.5,null],\"none\":null,\"empty\":{}}\n");
  EXPECT_THAT(json_object(JsonWriter::Layout::indented, members), testing::HasSubstr("\n  \"list\": [\n    -1.5,\n"));
}

TEST(JsonWriter, AnyBytesGiveValidJsonAndValidTextSurvives) {
  const auto round_trip = [](const std::string& content) {
    std::string out;
    JsonWriter(out).value(content);
    return Json::parse(out, "test").string();
  };
  EXPECT_EQ(round_trip("\"é\\\t\x01€𝄞"), "\"é\\\t\x01€𝄞");
  EXPECT_EQ(round_trip("a\xe9z"), "a\uFFFDz");
  std::mt19937 random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string content(4, ' ');
    for (char& letter : content) letter = static_cast<char>(random() | (random() & 0x80));
    EXPECT_GE(round_trip(content).size(), content.size());
  }
}

TEST(Json, ErrorsSayWhereTheValueStands) {
  const Json json = Json::parse(R"({"queries": [{"start": -1}]})", "w.json");
  const Json& query = json.at("queries").items()[0];
  expect_error(ErrorKind::corrupt, "w.json: queries[0].start must be a whole number",
               [&] { return query.at("start").whole_number(); });
  expect_error(ErrorKind::corrupt, "has no \"end\"", [&] { return query.at("end"); });
  expect_error(ErrorKind::corrupt, "line 2", [] { return Json::parse("[\n,]", "w.json"); });
  expect_error(ErrorKind::limit, "nests", [] { return Json::parse(std::string(100000, '['), "w.json"); });
}

}  // namespace
}  // namespace pngr::io
