name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, test: make test }
          - { os: macos-latest, name: macos-arm64, test: cargo test --locked }
          - { os: windows-latest, name: windows-x86_64, test: cargo test --locked, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: ${{ matrix.test }}
      - name: Check each opcode as it is released
        run: cargo test --locked --release --test z80 -- in_the_machine long_runs translated
      - if: github.ref_type == 'tag'
        run: |
          cargo build --locked --release
          cp target/release/typein${{ matrix.suffix }} typein-${{ matrix.name }}${{ matrix.suffix }}
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: typein-${{ matrix.name }}${{ matrix.suffix }}

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" typein-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
