# All the set-up that a fresh Debian or Ubuntu needs, besides Rust. Elsewhere these only run cargo.

.PHONY: play test bench profile install packages web serve test-web bench-web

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

# PARTS chooses some of it, and GAMES names a folder of tapes or snapshots: see docs/performance.md.
bench:
	$(if $(GAMES),cd "$(GAMES)")
	cargo build --release --locked --no-default-features --target-dir $(BUILT)/bench
	TYPEIN=$(BUILT)/bench/release/typein GAMES="$(if $(GAMES),$$(cd "$(GAMES)" && pwd))" \
	    cargo bench --locked --manifest-path benches/Cargo.toml --target-dir $(BUILT)/bench -- $(PARTS)

# The page needs Node 20 or later, and `rustup target add wasm32-unknown-unknown`.
WEB_BUILT = $(BUILT)/web-build
BIND = cargo run --locked --package bindings --target-dir $(WEB_BUILT) -- $(WEB_BUILT)/wasm32-unknown-unknown/release
export SITE = $(BUILT)/web

web: web/node_modules
	cd web && cargo build --locked --release --target wasm32-unknown-unknown --target-dir $(WEB_BUILT)
	cd web && $(BIND)/typein_web.wasm generated typein && $(BIND)/typein_reader.wasm generated reader
	cd web && npm run --silent build

web/node_modules: web/package-lock.json
	cd web && npm ci --silent
	@touch $@

serve: web
	cd web && npm run --silent serve

# The tests give each download to the desktop program. After `make test`, that is built already.
test-web: web
	@$(MAKE) -s packages WANTED="$(BUILD_PACKAGES) $(if $(shell command -v chromium google-chrome),,chromium) \
	    $(if $(shell command -v firefox-esr firefox),,firefox-esr)"
	cargo test --locked --no-run --test suite
	cd web && npm run --silent check && TYPEIN=$(BUILT)/debug/typein npm test

bench-web: web
	cargo build --release --locked --no-default-features --target-dir $(BUILT)/bench
	cd web && TYPEIN=$(BUILT)/bench/release/typein npm run --silent bench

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
