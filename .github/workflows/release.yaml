name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  DIST_INSTALLER: https://github.com/axodotdev/cargo-dist/releases/download/v0.34.0/cargo-dist-installer.sh

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - {os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, wheel: --zig --compatibility manylinux2014}
          - {os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, wheel: --zig --compatibility manylinux2014}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: macos-latest, target: x86_64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: curl --proto '=https' -LsSf "$DIST_INSTALLER" | sh
      - run: .ci/name-repository
      - if: runner.os == 'Linux'
        run: |
          rustup component add llvm-tools
          flag=$(.ci/profile)
          echo "RUSTFLAGS=$flag" >>"$GITHUB_ENV"
      - run: |
          dist build --tag "$GITHUB_REF_NAME" --artifacts local --target "$TARGET" --output-format json >manifest.json
          mv manifest.json "target/distrib/$TARGET-dist-manifest.json"
      - run: pip install 'maturin[zig]>=1.9,<2'
      - run: maturin build --release --target "$TARGET" --out target/distrib ${{ matrix.wheel }}
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.target }}
          path: target/distrib/*.*

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with: {path: target/site}

  github:
    needs: [program, site]
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: curl --proto '=https' -LsSf "$DIST_INSTALLER" | sh
      - run: .ci/name-repository
      - uses: actions/download-artifact@v4
        with: {pattern: program-*, merge-multiple: true, path: target/distrib}
      - run: dist build --tag "$GITHUB_REF_NAME" --artifacts global
      - run: gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md target/distrib/{kubeloop-*.*,sha256.sum}
        env: {GH_TOKEN: "${{ github.token }}"}

  pages:
    needs: github
    runs-on: ubuntu-latest
    environment: github-pages
    permissions: {pages: write, id-token: write}
    steps:
      - uses: actions/deploy-pages@v4

  pypi:
    needs: github
    runs-on: ubuntu-latest
    permissions: {id-token: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {pattern: program-*, merge-multiple: true, path: all}
      - run: mkdir dist && mv all/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    needs: github
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/name-repository
      - run: cargo publish --locked --allow-dirty --workspace --exclude kubeloop-web
        env: {CARGO_REGISTRY_TOKEN: "${{ secrets.CARGO_REGISTRY_TOKEN }}"}
