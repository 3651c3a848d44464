# The build proper. The Makefile calls it once the packages that it asks pkg-config about are installed.

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: programs check-c benchmarks tidy

ifdef SANITIZE
OPTIMIZE = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
$(BUILD)/obj/cli/serve/kore.o: CPPFLAGS += -DSANITIZER_LIBRARY='"$(shell $(CC) -print-file-name=libasan.so)"'
else
OPTIMIZE = -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong
$(BUILD)/obj/bo/%.o $(BUILD)/obj/microtasks/decoder/look.o: OPTIMIZE += -O3
endif

INCLUDES := $(patsubst -I%,-isystem%,$(shell pkg-config --cflags-only-I glib-2.0 libpq vips) \
                                     $(shell cat /usr/share/kore/features))
CPPFLAGS += -I. -D_GNU_SOURCE $(INCLUDES)
WARNINGS = -std=gnu11 -Wall -Wextra -Werror
CFLAGS += $(WARNINGS) $(OPTIMIZE) -g -fPIC -fno-semantic-interposition -fno-math-errno -fopenmp-simd -MMD -MP
LDFLAGS += $(OPTIMIZE) -Wl,-z,relro,-z,now

# Single-threaded OpenBLAS whichever the system prefers, and ahead of the slow CBLAS that GSL brings.
OPENBLAS := /usr/lib/$(shell $(CC) -print-multiarch)/openblas-serial
BO_LIBS = -L$(OPENBLAS) -Wl,-rpath,$(OPENBLAS) -Wl,--push-state,--no-as-needed -lopenblas -Wl,--pop-state \
          -lgsl -lnlopt -lm
BASE_LIBS = -lglib-2.0 -ljansson -lpq -lsodium

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
BO = $(call objects,bo/*.c)
# An archive, so that each program takes, and needs the libraries of, only what it uses.
SHARED = $(BUILD)/obj/shared.a
TEST_SUPPORT = $(filter-out $(call objects,tests/bo/test_*.c),$(call objects,tests/bo/*.c))
C_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bo/test_*.c))

programs: $(addprefix $(BUILD)/,crowdtune lib/web.so lib/engine lib/decoder libcrowdtune-bo.so.1 share)

$(BUILD)/obj/%.o: %.c build.mk
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(SHARED): $(call objects,common/*.c db/*.c) $(BO)
	@rm -f $@ && $(AR) qcs $@ $^

# The mode lets the user whom root's processes become run the decoder, whatever the umask.
define link
	@mkdir -p $(@D)
	@echo "ld $@"
	@$(CC) $(LDFLAGS) $^ $(1) -o $@ && chmod 755 $@
endef

$(BUILD)/crowdtune: $(call objects,cli/*.c cli/*/*.c) $(SHARED)
	$(call link,$(BASE_LIBS) -lcurl -linih -lm)

$(BUILD)/lib/web.so: $(call objects,web/*.c) $(SHARED)
	$(call link,-shared -Xlinker -Bsymbolic $(BO_LIBS) $(BASE_LIBS) -lcsv)

$(BUILD)/lib/engine: $(call objects,microtasks/*.c microtasks/crowds/*.c microtasks/paid/*.c) $(SHARED)
	$(call link,$(BO_LIBS) $(BASE_LIBS) -lcurl)

$(BUILD)/lib/decoder: $(call objects,microtasks/decoder/*.c) $(SHARED)
	$(call link,$(shell pkg-config --libs vips) -ljansson -ltiff -lseccomp -lm)

$(BUILD)/libcrowdtune-bo.so.1: $(BO)
	$(call link,-shared -Xlinker -soname=$(@F) -Xlinker -Bsymbolic $(BO_LIBS))

$(BUILD)/tests/bo/%: $(BUILD)/obj/tests/bo/%.o $(TEST_SUPPORT) $(BO)
	$(call link,$(BO_LIBS) -lcmocka)

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(TEST_SUPPORT) $(BO)
	$(call link,$(BO_LIBS) -lcmocka)

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev --ignore-scripts --loglevel=error

SAMPLES ?= $(BUILD)/samples
$(SAMPLES): $(shell find scripts/samples*) node_modules/.package-lock.json
	@rm -rf $@ $@.new && mkdir -p $@.new
	scripts/samples $@.new
	@mv $@.new $@

$(BUILD)/share: $(shell find static templates config db/*.sql db/migrations db/functions) web/openapi.json \
                scripts/assemble-share $(SAMPLES)
	scripts/assemble-share $(BUILD) $(SAMPLES)

check-c: $(C_TESTS)
	@for test in $^; do $$test || exit; done

benchmarks: $(patsubst %.c,$(BUILD)/%,$(wildcard bench/bo_*.c))

tidy: $(addprefix tidy/,$(shell find bo cli common db microtasks web tests bench fuzz -name '*.c'))
tidy/%.c:
	@out=$$(clang-tidy --quiet $*.c -- $(CPPFLAGS) $(WARNINGS) -fopenmp-simd 2>&1) || { echo "$$out"; exit 1; }

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
