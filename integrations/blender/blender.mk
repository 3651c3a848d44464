# make blender-addon  pack the Blender add-on, as build/crowdtune-blender.zip
# make test-blender   test it in Blender, against the real service
# make bench-blender  time it in a Blender with a window

BLENDER_ZIP = $(BUILD)/crowdtune-blender.zip
BLENDER_SOURCES = $(wildcard $(addprefix integrations/blender/crowdtune/,*.py *.toml))

.PHONY: blender-addon blender-tools test-blender bench-blender

blender-addon: $(BLENDER_ZIP)

# One folder in the zip suits both a classic add-on and an extension.
$(BLENDER_ZIP): $(BLENDER_SOURCES) LICENSE
	@rm -rf $@ $(BUILD)/blender && mkdir -p $(BUILD)/blender/crowdtune
	@cp $^ $(BUILD)/blender/crowdtune
	python3 -m zipfile --create $@ $(BUILD)/blender/crowdtune

blender-tools:
	@scripts/install-packages blender
	@$(SUBMAKE) programs

test-blender: blender-tools blender-addon
	CROWDTUNE_BUILD=$(BUILD) $(NODE_TEST) tests/blender/*.check.js

bench-blender: blender-tools blender-addon
	CROWDTUNE_BUILD=$(BUILD) node bench/blender/timing.js
