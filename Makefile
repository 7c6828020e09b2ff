# All the set-up that a fresh Debian or Ubuntu needs, besides Rust. Elsewhere these only run cargo.

.PHONY: play test bench profile install packages

BUILD_PACKAGES = gcc libc6-dev libasound2-dev libudev-dev pkg-config
# minifb loads these when the window opens.
WINDOW_PACKAGES = libx11-6 libxcursor1
TEST_PACKAGES = xvfb xdotool x11-xkb-utils

GAME = battleships
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
BUILT = $(abspath $(or $(CARGO_TARGET_DIR),target))

play:
	@$(MAKE) -s packages WANTED="$(BUILD_PACKAGES) $(WINDOW_PACKAGES)"
	cargo run --release --locked -- $(GAME)

install:
	@$(MAKE) -s packages WANTED="$(BUILD_PACKAGES) $(WINDOW_PACKAGES)"
	cargo install --locked --path .

test:
	@$(MAKE) -s packages WANTED="$(BUILD_PACKAGES) $(WINDOW_PACKAGES) $(TEST_PACKAGES)"
	cargo test --locked

bench:
	cargo build --release --locked --no-default-features --target-dir $(BUILT)/bench
	TYPEIN=$(BUILT)/bench/release/typein cargo bench --locked --manifest-path benches/Cargo.toml --target-dir $(BUILT)/bench

# After a change to the listings in roms/profile, or to the addresses that are watched.
profile:
	cargo run --locked --no-default-features --example profile

# Installs those of WANTED that are missing.
packages:
	@command -v cargo >/dev/null || { echo "typein needs Rust 1.95 or later: https://rustup.rs"; exit 1; }
	@command -v apt-get >/dev/null || exit 0; \
	missing=; \
	for package in $(WANTED); do \
	    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || missing="$$missing $$package"; \
	done; \
	[ -z "$$missing" ] && exit 0; \
	echo "Installing the system packages that are missing:$$missing"; \
	$(SUDO) apt-get update -qq; \
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $$missing
