# make install, make uninstall and make deb.

VERSION = 0.2.0
PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(abspath $(PREFIX))
FILL = sed 's|@PREFIX@|$(abspath $(PREFIX))|g; s|@VERSION@|$(VERSION)|g'

.PHONY: install uninstall deb

# The command finds everything else beside its real self, so the link in bin/ is all that knows the prefix.
install: all
	rm -rf "$(ROOT)/lib/crowdtune"
	install -D -t "$(ROOT)/lib/crowdtune" --strip $(BUILD)/crowdtune
	install -D -t "$(ROOT)/lib/crowdtune/lib" --strip $(addprefix $(BUILD)/lib/,web.so engine decoder)
	cp -r $(BUILD)/share "$(ROOT)/lib/crowdtune/"
	install -d $(foreach folder,bin lib/pkgconfig lib/systemd/system share/doc/crowdtune/examples,"$(ROOT)/$(folder)")
	ln -sf ../lib/crowdtune/crowdtune "$(ROOT)/bin/crowdtune"
	install -m 644 --strip $(BUILD)/libcrowdtune-bo.so.1 "$(ROOT)/lib/"
	ln -sf libcrowdtune-bo.so.1 "$(ROOT)/lib/libcrowdtune-bo.so"
	install -D -m 644 -t "$(ROOT)/include/crowdtune" bo/bo.h bo/advice.h bo/tastes.h
	$(FILL) packaging/crowdtune-bo.pc > "$(ROOT)/lib/pkgconfig/crowdtune-bo.pc"
	$(FILL) config/crowdtune.service > "$(ROOT)/lib/systemd/system/crowdtune.service"
	install -D -m 644 docs/crowdtune.1 "$(ROOT)/share/man/man1/crowdtune.1"
	install -D -m 644 cli/completion.bash "$(ROOT)/share/bash-completion/completions/crowdtune"
	cp -r README.md NOTICES.md LICENSE docs "$(ROOT)/share/doc/crowdtune/"
	install -D -m 644 -t "$(ROOT)/share/doc/crowdtune/config" config/nginx.conf config/settings.ini
	cp -r $(filter-out integrations/blender,$(wildcard integrations/*)) "$(ROOT)/share/doc/crowdtune/examples/"
	chmod -R u=rwX,go=rX "$(ROOT)/lib/crowdtune" "$(ROOT)/share/doc/crowdtune"

uninstall:
	cd "$(ROOT)" && rm -rf bin/crowdtune lib/crowdtune lib/libcrowdtune-bo.so* include/crowdtune \
	  lib/pkgconfig/crowdtune-bo.pc lib/systemd/system/crowdtune.service share/man/man1/crowdtune.1 \
	  share/bash-completion/completions/crowdtune share/doc/crowdtune

deb: all
	rm -rf $(BUILD)/deb
	@umask 022 && $(MAKE) --no-print-directory --assume-old=all install DESTDIR=$(abspath $(BUILD))/deb/debian/crowdtune PREFIX=/usr
	packaging/build-deb $(BUILD) $(VERSION)
