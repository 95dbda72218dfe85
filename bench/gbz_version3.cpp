// gbz_version3 IN.gbz OUT.gbz: rewrites a GBZ of version 1 as version 3, whose records and sequences are under zstd.
#include <cstdio>
#include <tuple>

#include "format/compress.h"
#include "io/mapped_file.h"
#include "io/output_file.h"
#include "source/gbz_metadata.h"
#include "source/succinct.h"

namespace {

using namespace pngr;

class Rewriter {
 public:
  explicit Rewriter(Bytes gbz) : in_(gbz) {}

  Buffer run() {
    header(3, 1);
    header(6, 5);
    copy([&] { std::ignore = source::SparseVector(in_); });
    compressed(source::read_byte_vector(in_));
    for (int part = 0; part < 2; ++part) copy([&] { std::ignore = source::read_optional(in_); });
    version(4);
    out_.raw(in_.take(16));
    sequences();
    out_.raw(in_.rest());
    return out_.release();
  }

 private:
  template <class Skip>
  void copy(const Skip& skip) {
    const Bytes before = in_.rest();
    skip();
    out_.raw(before.first(before.size() - in_.remaining()));
  }

  void version(u32 number) {
    out_.raw(in_.take(8).first(4));
    out_.word32(number);
  }

  // With the tags that follow it.
  void header(u32 number, size_t words) {
    version(number);
    out_.raw(in_.take(8 * words));
    copy([&] { std::ignore = source::read_gbz_tags(in_); });
  }

  void compressed(Bytes content) {
    const Buffer packed = format::compress(content, format::Codec::zstd3);
    out_.sized(packed);
    out_.zeros((0 - packed.size()) % 8);
  }

  void sequences() {
    ByteReader whole = in_;
    const source::StringArray strings(whole);
    std::string letters;
    for (u64 index = 0; index < strings.size(); ++index) strings.append(index, letters);
    copy([&] { std::ignore = source::SparseVector(in_); });
    out_.word64(letters.size());
    compressed(as_bytes(letters));
    in_ = whole;
  }

  ByteReader in_;
  ByteWriter out_;
};

}  // namespace

int main(int count, char** words) try {
  if (count != 3) return 2;
  const io::MappedFile in(io::File::open(words[1]));
  io::OutputFile out(words[2], {});
  out.append(Rewriter(in.bytes()).run());
  out.commit();
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
