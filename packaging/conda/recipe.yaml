# make js && rattler-build build --recipe packaging/conda --channel conda-forge --env-isolation conda-build
context:
  version: "0.1.0"

package:
  name: pngr
  version: ${{ version }}

source:
  - path: ../..
  - path: ../../js/dist/app # for `pngr view`
    target_directory: js/dist/app
    use_gitignore: false

build:
  number: 0
  dynamic_linking:
    binary_relocation: false # the program needs no library of the environment
  script:
    - cmake -B build -G Ninja -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX"
    - cmake --build build --target pngr --parallel "$CPU_COUNT"
    - cmake --install build --component program --strip

requirements:
  build:
    - gcc=14
    - gxx=14
    - sysroot_linux-64=2.28
    - cmake
    - ninja
    - nodejs=20 # fetches BLAKE3's C source
  host:
    - zstd-static=1.5.7
    - libopenssl-static=3
    - zlib
    - cli11
    - fmt
    - nlohmann_json
    - cpp-httplib=0.43
  run:
    - __glibc >=2.28
  ignore_run_exports: # all are linked statically
    from_package: [gcc, gxx, zstd-static, libopenssl-static, zlib, fmt]

tests:
  - script:
      - pngr encode "$PREFIX/share/pngr/example.gbz" example.pngr
      - pngr query example.pngr chr1:1000-2000 --to fasta | grep -c '^>'
      - test -f "$PREFIX/share/pngr/app/index.html"

about:
  summary: Pack a pangenome graph into one static file, and read any region of it by range requests
  license: MIT
  license_file: [LICENSE, NOTICES.md]
