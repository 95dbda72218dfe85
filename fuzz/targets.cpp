#include "fuzz/targets.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/fail.h"
#include "driver/url.h"
#include "fuzz/run_command.h"
#include "fuzz/tamper.h"
#include "reader/range_request.h"
#include "source/contig_names.h"
#include "source/gff3.h"

namespace pngr::fuzz {
namespace {

// The working folder. Its files are all made afresh, so the caller may remove it at any time after the run.
void enter_folder() {
  const char* const folder = std::getenv("PNGR_FUZZ_FOLDER");
  std::filesystem::current_path(folder != nullptr ? folder : std::filesystem::temp_directory_path());
}

std::string data(std::string_view name) { return text("{}/tests/data/{}", PNGR_SOURCE_DIR, name); }

std::string saved(Bytes bytes, const char* name = "input") {
  const io::File file(::open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), name);
  file.write_at(0, bytes);
  return name;
}

template <class Work>
bool succeeds(const Work& work) {
  try {
    static_cast<void>(work());
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool pngr(const Words& words) {
  return succeeds([&] { run_command(words); });
}

// Small windows give a small graph several tiles.
Words encoding(const std::string& input, const std::string& output, const Words& options) {
  Words words = {"encode", input, output, "--force", "--threads", "1", "--window-size", "1024"};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

const std::string& sound_archive() {
  static const std::string name = [] {
    run_command(
        encoding(data("fixtures/ordinary.v1.gbz"), "sound.pngr", {"--annotations", data("fixtures/genes.gff3")}));
    return "sound.pngr";
  }();
  return name;
}

// Whatever encodes must also pass the full validation.
void graph(Bytes input) {
  const std::string name = saved(input);
  if (pngr(encoding(name, "out.pngr", {}))) run_command({"validate", "out.pngr", "--mode", "full", "--threads", "1"});
  pngr(encoding(name, "out.pngr", {"--format", "1", "--path-membership"}));
}

void archive(Bytes input) {
  const std::string name = saved(input);
  pngr({"inspect", name});
  pngr({"validate", name, "--mode", "full", "--threads", "1"});
  pngr({"paths", name});
  pngr({"search", name, "ALPHA"});
  pngr({"summary", name, "chr1"});
  pngr({"export", name, "--threads", "1"});
  for (const char* format : {"gfa", "fasta", "vcf", "json", "svg"}) {
    pngr({"query", name, "chr1:3-1500", "--to", format, "--threads", "1"});
  }
}

// The first byte chooses a sound archive, and the rest damages it.
void behind_checksums(Bytes input, const Words& options) {
  static std::vector<Tamperer> archives;
  if (archives.empty()) {
    // One reference starts at 1,000, and others end before that.
    const std::string genes = saved(as_bytes("chr1\t.\tgene\t2\t9\t.\t+\t.\tID=G1;Name=ALPHA\n"
                                             "chr1\t.\tgene\t1002\t1009\t.\t-\t.\tID=G2;Name=BETA\n"),
                                    "genes.gff3");
    for (const char* name : {"plain.gbz", "cycles.gbz", "inversion-hairpin.gbz", "long-insertion.gbz",
                             "fragmented-reference.gbz", "long-segments-iupac.gbz"}) {
      Words words = encoding(data("fixtures/") + name, "base.pngr", options);
      words.insert(words.end(), {"--annotations", genes});
      run_command(words);
      const io::File file = io::File::open("base.pngr");
      Buffer bytes(file.size());
      file.read_at(0, bytes);
      archives.emplace_back(std::move(bytes), archive);
    }
  }
  if (!input.empty()) archives[input[0] % archives.size()].read_damaged(input.subspan(1));
}

void gff3(Bytes input) {
  const Words types = {"gene", "pseudogene"};
  if (!succeeds([&] { return source::read_gff3(saved(input), types); })) return;
  pngr(encoding(data("fixtures/plain.gbz"), "out.pngr", {"--annotations", "input"}));
}

void aliases(Bytes input) {
  succeeds([&] {
    const source::ContigAliases table = source::read_contig_aliases(saved(input));
    return source::ContigMatcher(Words{"chr1", "MT"}, table).match("NC_000001.11", {});
  });
}

void headers(Bytes input) {
  std::ignore = reader::parse_content_range(as_text(input));
  std::ignore = reader::public_url(as_text(input));
  std::ignore = driver::parse_url(as_text(input));
  std::ignore = driver::resolve_url(driver::parse_url("https://example.org/a/b?c").value(), as_text(input));
  succeeds([&] {
    return reader::RangeRequest("a", {0, 10}, {}, {}).on_head({503, {{"retry-after", std::string(as_text(input))}}}, 0);
  });
}

void query(const Words& arguments) {
  Words words = {"query", sound_archive(), "--to", "bed", "--threads", "1"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  pngr(words);
}

void workload(Bytes input) {
  pngr({"verify", sound_archive(), "--against", data("fixtures/ordinary.v1.gbz"), "--workload", saved(input)});
}

using Target = void (*)(Bytes);

Target chosen_target() {
  const std::map<std::string_view, Target> targets = {
      {"gbz", graph},
      {"gfa", graph},
      {"archive", archive},
      {"format1", [](Bytes input) { behind_checksums(input, {"--format", "1", "--path-membership"}); }},
      {"format2", [](Bytes input) { behind_checksums(input, {}); }},
      {"gff3", gff3},
      {"aliases", aliases},
      {"bed", [](Bytes input) { query({"--bed", saved(input)}); }},
      {"samples", [](Bytes input) { query({"chr1:0-100", "--samples", saved(input)}); }},
      {"attributes",
       [](Bytes input) { query({"chr1:0-100", "--to", "svg", "--drawing", "rows", "--attributes", saved(input)}); }},
      {"region",
       [](Bytes input) {
         pngr({"query", "--to", "bed", "--threads", "1", "--", sound_archive(), std::string(as_text(input))});
       }},
      {"workload", workload},
      {"headers", headers},
  };
  const char* const name = std::getenv("PNGR_FUZZ_TARGET");
  const auto found = targets.find(name != nullptr ? name : "");
  if (found == targets.end()) fail(ErrorKind::usage, "PNGR_FUZZ_TARGET must name a folder of fuzz/corpus/");
  enter_folder();
  return found->second;
}

}  // namespace

void run_target(Bytes input) {
  static const Target target = chosen_target();
  target(input);
}

}  // namespace pngr::fuzz
