# make fuzz  run each fuzzer for FUZZ_SECONDS under ASan and UBSan. FUZZERS chooses among them.
#
# A fuzzer is fuzz/fuzz_NAME.c, and begins from fuzz/seeds/NAME. What it learns, and any input that fails, is kept in
# $(BUILD)/fuzz. The Makefile includes this file, and then has it read again after build.mk.

FUZZ_SECONDS ?= 30
FUZZERS ?= $(patsubst fuzz/fuzz_%.c,%,$(wildcard fuzz/fuzz_*.c))

ifndef FUZZING
.PHONY: fuzz
fuzz: all
	@scripts/install-packages fuzz
	@CROWDTUNE_HOME=$(BUILD) $(SUBMAKE) --file=fuzz/fuzz.mk FUZZING=yes BUILD=$(BUILD)/fuzz CC=clang --keep-going \
	  $(addprefix run-,$(FUZZERS))
else
OPTIMIZE = -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
# Warnings are gcc's and clang-tidy's to give.
WARNINGS = -std=gnu11 -w

# The parsers, without Kore. fuzz/support.c stands in for the little that they ask of it.
PARSERS = web/csv_*.c web/spec*.c $(addprefix web/,address.c archive_records.c body.c cookie.c designs.c fields.c \
          headers.c json_lines.c points.c subjects.c) $(addprefix microtasks/decoder/,frame.c gltf.c photo.c raw.c)

$(BUILD)/parsers.a: $(call objects,$(PARSERS))
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/fuzz_%: $(BUILD)/obj/fuzz/fuzz_%.o $(BUILD)/obj/fuzz/support.o $(BUILD)/parsers.a $(SHARED)
	$(call link,-fsanitize=fuzzer $(BO_LIBS) $(BASE_LIBS) -lcsv $(if $(filter svg,$*),$(shell pkg-config --libs vips) -ltiff))

# The words that the parsers look for.
$(BUILD)/words: $(wildcard $(PARSERS))
	@mkdir -p $(@D) && grep -ohE '"[a-z_:-]{2,24}"' $^ | sort -u >$@

run-%: $(BUILD)/fuzz_% $(BUILD)/words
	@mkdir -p $(BUILD)/corpus/$*
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -dict=$(BUILD)/words -artifact_prefix=$(BUILD)/failed-$*- \
	  $(BUILD)/corpus/$* fuzz/seeds/$* >$(BUILD)/$*.log 2>&1 || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
endif
