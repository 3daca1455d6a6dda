# A thin layer over Meson. Each target first installs the packages that it lacks (scripts/needs).
BUILD ?= build
PREFIX ?= /usr/local
# Debian's Python modules belong to Debian's interpreter, whichever one comes first on the PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

.PHONY: all demo test test-cluster bench lint install clean
.NOTPARALLEL:

all:
	@scripts/needs build
	@test -f $(BUILD)/build.ninja || meson setup $(BUILD) -Dtests=disabled
	ninja -C $(BUILD)

demo: all
	$(BUILD)/undersea render -o $(BUILD)/demo.png
	$(BUILD)/undersea render --duration 4 -o $(BUILD)/demo.mp4
	@echo "Made $(BUILD)/demo.png and $(BUILD)/demo.mp4"

test:
	@scripts/needs build test
	@$(MAKE) --no-print-directory all
	@meson configure $(BUILD) -Dtests=enabled
	meson test -C $(BUILD) --print-errorlogs $(ONLY)

test-cluster:
	@scripts/needs build cluster
	@$(MAKE) --no-print-directory all
	tests/cluster/run $(BUILD)

bench:
	@scripts/needs build test bench
	@$(MAKE) --no-print-directory all
	$(PYTHON) -B -m bench --build $(BUILD) $(ONLY)

lint:
	@scripts/needs build test lint
	@$(MAKE) --no-print-directory all
	@meson configure $(BUILD) -Dtests=enabled
	$(PYTHON) scripts/lint.py --build $(BUILD) $(ONLY)

install: all
	@meson configure $(BUILD) --prefix '$(abspath $(PREFIX))' --libdir lib
	meson install -C $(BUILD)

clean:
	rm -rf $(BUILD)
