# What the program and the C++ library need. scripts/setup installs it into .env/.
channels: [conda-forge, nodefaults]
dependencies:
  - gcc=14
  - gxx=14
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - nodejs=20
  - zstd-static=1.5.7 # this version gives the same format 1 bytes as pangenome-range
  - libopenssl-static=3
  - zlib
  - cli11
  - fmt
  - nlohmann_json
  - cpp-httplib=0.43
