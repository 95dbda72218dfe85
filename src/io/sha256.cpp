#include "io/sha256.h"

// The EVP interface would load OpenSSL's providers and configuration first, which takes longer than a small encode.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace pngr::io {

Sha256::Sha256() : state_(std::make_unique<SHA256_CTX>()) { SHA256_Init(state_.get()); }

Sha256::~Sha256() = default;

Sha256& Sha256::add(Bytes bytes) {
  SHA256_Update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Digest Sha256::finish() {
  Digest digest{};
  SHA256_Final(digest.data(), state_.get());
  return digest;
}

Digest sha256_of(const File& file) {
  Progress silent;
  return sha256_of(file, silent);
}

Digest sha256_of(const File& file, Progress& progress) {
  Sha256 hash;
  Buffer block(size_t{128} << 10);
  for (u64 offset = 0, size = file.size(); offset < size; offset += block.size()) {
    block.resize(std::min<u64>(block.size(), size - offset));
    file.read_at(offset, block);
    hash.add(block);
    progress.advance(block.size());
  }
  return hash.finish();
}

}  // namespace pngr::io
