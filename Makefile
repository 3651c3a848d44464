# make run       install what is missing, build, and serve until Ctrl-C
# make try-paid  the same, with fake crowd platforms and data that is thrown away
# make test      run every test, optimized and under the sanitizers
# make lint      check formatting, lint and types
# make bench     measure quality with simulated crowds, speed and memory
# make plot      draw docs/quality.svg again
#
# The included files add fuzz, install, uninstall, deb, blender-addon, test-blender and bench-blender.

BUILD ?= build
SUBMAKE = $(MAKE) --no-print-directory --jobs=$(shell nproc) --file=build.mk BUILD=$(BUILD)
SANITIZED = $(SUBMAKE) BUILD=$(BUILD)/sanitized SANITIZE=yes SAMPLES=$(BUILD)/samples
C_FILES = $(shell find bo cli common db microtasks web tests bench fuzz integrations -name '*.[ch]')
NODE_TEST = node --test --test-concurrency=2 --test-reporter=spec

.PHONY: all run try-paid test test-sanitized lint format bench plot clean
.NOTPARALLEL:

all:
	@scripts/install-packages run
	@$(SUBMAKE) programs

run: all
	@exec $(BUILD)/crowdtune serve

try-paid: all
	@data=$$(mktemp -d) && trap 'rm -rf "$$data"' EXIT && trap : INT TERM && \
	  CROWDTUNE_DATA=$$data node fakes/main.js $(BUILD)/crowdtune serve

test:
	@scripts/install-packages test
	@$(SUBMAKE) programs check-c
	@$(MAKE) --no-print-directory test-sanitized
	CROWDTUNE_BUILD=$(BUILD) $(NODE_TEST) tests/*/*.test.js

test-sanitized:
	@$(SANITIZED) programs check-c
	CROWDTUNE_BUILD=$(BUILD)/sanitized $(NODE_TEST) tests/api/*.test.js tests/cli/commands.test.js \
	  tests/cli/render.test.js tests/paid/*.test.js tests/ops/archives.test.js tests/limits/*.test.js

lint:
	@scripts/install-packages lint
	@$(SUBMAKE) tidy node_modules/.package-lock.json
	clang-format --dry-run --Werror $(C_FILES)
	npx prettier --check --log-level=warn '**/*.{js,css,json,html}'
	npx eslint .
	npx tsc
	npx tsc -p fakes
	scripts/lint-python

format:
	clang-format -i $(C_FILES)
	npx prettier --write --log-level=warn '**/*.{js,css,json,html}'
	scripts/lint-python --fix

bench:
	@scripts/install-packages test
	@$(SUBMAKE) programs benchmarks
	@for program in $(patsubst %.c,$(BUILD)/%,$(wildcard bench/bo_*.c)); do $$program || exit; done
	@for script in bench/*.js; do CROWDTUNE_BUILD=$(BUILD) node $$script || exit; done

plot:
	@scripts/install-packages plot
	@$(SUBMAKE) $(BUILD)/bench/bo_quality
	$(BUILD)/bench/bo_quality >$(BUILD)/quality.txt
	scripts/plot-quality $(BUILD)/quality.txt docs/quality.svg

clean:
	rm -rf $(BUILD)

include fuzz/fuzz.mk packaging/install.mk integrations/blender/blender.mk
