# A thin front for CMake and the scripts. docs/building.md describes each target.
RUN := scripts/with-env
BUILD ?= build
JOBS ?= $(shell nproc)
CONFIGURE = $(RUN) cmake -G Ninja --log-level=WARNING
NINJA = $(RUN) ninja -j $(JOBS) -C
PYTEST = $(RUN) python3 -m pytest -q -n $(JOBS)

# `$(call suite,NAME) COMMAND` runs a suite that needs the tools in .env/, or notes that it could not.
suite = @scripts/suite $(BUILD)/not-run.txt "$(1)"

.NOTPARALLEL:
.PHONY: library test-python package-python
.PHONY: js js-tools test-js package-js
.PHONY: all demo view setup-dev configure-dev test test-cpp test-cli test-sanitized test-threads lint format bench package package-program fuzz clean

all:
	@scripts/setup program
	@[ -e $(BUILD)/build.ninja ] || $(CONFIGURE) -B $(BUILD)
	@$(NINJA) $(BUILD) pngr

library: all
	@$(NINJA) $(BUILD) pngr_library

demo: all
	$(BUILD)/pngr encode examples/example.gbz example.pngr --annotations examples/example.gff3 --force
	$(BUILD)/pngr inspect example.pngr
	$(BUILD)/pngr query example.pngr chr1:100,000-110,000 -o region.fasta
	@echo "region.fasta holds $$(grep -c '^>' region.fasta) haplotype sequences of chr1:100,000-110,000."
	@echo "To see the example in a browser, run: make view"
	@echo "The first time, that builds the viewer, which takes some minutes. Later, $(BUILD)/pngr view example.pngr is enough."

view: all js
	@[ -e example.pngr ] || $(MAKE) -s demo
	$(BUILD)/pngr view example.pngr

setup-dev:
	@scripts/setup dev

configure-dev: setup-dev
	@$(CONFIGURE) -B $(BUILD) -DPNGR_TESTS=ON -DPNGR_WERROR=ON -DPNGR_PYTHON=$$([ -d .env/conda-meta ] && echo ON || echo OFF)
	@rm -f $(BUILD)/not-run.txt

test: test-cpp test-js test-cli test-python
	@[ ! -e $(BUILD)/not-run.txt ] || cat $(BUILD)/not-run.txt

test-cpp: configure-dev
	@$(NINJA) $(BUILD)
	$(RUN) $(BUILD)/pngr_tests --gtest_brief=1

test-cli: configure-dev
	@$(NINJA) $(BUILD)
	PNGR=$(BUILD)/pngr $(PYTEST) tests/e2e

js-tools: setup-dev
	$(call suite,the npm package's tools) $(MAKE) -s js/node_modules/.package-lock.json

js/node_modules/.package-lock.json: js/package-lock.json
	npm ci --prefix js --no-audit --no-fund

js: js-tools
	$(call suite,the npm package) env JOBS=$(JOBS) npm --prefix js run -s build

test-js: configure-dev js
	@$(NINJA) $(BUILD) pngr
	$(call suite,the npm package's tests) env PNGR_BUILD=$(abspath $(BUILD)) npm --prefix js run -s test

test-python: configure-dev js
	@$(NINJA) $(BUILD)
	$(call suite,the Python package's tests) env PNGR=$(BUILD)/pngr python3 -m pytest -q -n $(JOBS) tests/python

# SANITIZE=thread runs the same tests under TSan.
SANITIZE ?= address,undefined
SANITIZED = build-$(if $(findstring thread,$(SANITIZE)),tsan,asan)
test-sanitized: export ASAN_OPTIONS = exitcode=99:handle_sigbus=0
test-sanitized: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
test-sanitized: export TSAN_OPTIONS = exitcode=99:halt_on_error=1:handle_sigbus=0
test-sanitized: setup-dev
	@$(CONFIGURE) -B $(SANITIZED) -DPNGR_TESTS=ON -DPNGR_SANITIZE=$(SANITIZE)
	@$(NINJA) $(SANITIZED) pngr pngr_tests pngr_fuzz
	$(RUN) $(SANITIZED)/pngr_tests --gtest_brief=1 --gtest_filter='$(or $(UNIT_TESTS),*)'
	PNGR=$(SANITIZED)/pngr PNGR_SANITIZED=1 $(PYTEST) $(or $(TESTS),tests/e2e)

test-threads:
	@$(MAKE) -s test-sanitized SANITIZE=thread TESTS="tests/e2e/test_threads.py tests/e2e/test_view.py" \
	  UNIT_TESTS='*Thread*:Host.*:SequenceLocator.*:Scratch.*:PathWalk.*:PathPrints.*'

# For example: make fuzz FUZZ_SECONDS=60 FUZZ="gfa format2"
FUZZ_SECONDS ?= 600
fuzz: setup-dev
	@$(CONFIGURE) -B build-fuzz -DPNGR_TESTS=ON -DPNGR_SANITIZE=address,undefined,fuzzer-no-link \
	  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
	@$(NINJA) build-fuzz pngr_fuzz
	$(RUN) fuzz/run build-fuzz $(FUZZ_SECONDS) $(JOBS) $(FUZZ)

lint: configure-dev js-tools
	$(RUN) scripts/lint $(BUILD)
	$(RUN) npm --prefix js run -s lint

format: js-tools
	$(RUN) scripts/lint --fix
	$(RUN) npm --prefix js run -s format

# For example: make bench BENCH="format1 --reference /opt/pangenome-range --graph my.gbz"
bench: configure-dev js
	@$(NINJA) $(BUILD) all bench_programs
	$(RUN) python3 -m bench --build $(BUILD) $(BENCH)

package: package-program package-js package-python

package-program: configure-dev js
	@$(NINJA) $(BUILD) pngr
	$(RUN) cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/package
	@mkdir -p dist && mv $(BUILD)/package/*.tar.gz dist/

package-js: configure-dev js
	@$(NINJA) $(BUILD) pngr
	$(RUN) node js/scripts/package.js $(BUILD) dist

package-python: configure-dev js
	@$(NINJA) $(BUILD) pngr pngr_python
	$(RUN) python3 -m pip wheel -q --no-build-isolation --no-deps --no-index -w dist . \
	  -Ccmake.define.PNGR_BUILD=$(abspath $(BUILD))

clean:
	rm -rf build build-* dist js/dist
