.PHONY: all test
all: build/build.ninja
	ninja -C build

test: all
	meson test -C build --print-errorlogs

build/build.ninja:
	meson setup build
