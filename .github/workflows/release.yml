name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
          - target: aarch64-pc-windows-msvc
            runner: windows-11-arm
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - run: cargo build --locked --release --target "$TARGET" --package minruler --bin minruler
      - run: .github/try-command "target/$TARGET/release/minruler" "${GITHUB_REF_NAME#v}"
      - name: Pack the command
        run: |
          name="minruler-${GITHUB_REF_NAME#v}-$TARGET"
          mkdir "$name" dist
          cp LICENSE README.md "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/minruler.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/minruler" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: release-command-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  wheel:
    strategy:
      matrix:
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
          - target: aarch64-pc-windows-msvc
            runner: windows-11-arm
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The wheel is abi3, so it serves Python 3.10 and later, whichever builds it.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --locked --release --out dist
      - name: Try the wheel and its command
        run: |
          python -m pip install --no-index --find-links dist minruler
          python -c 'import minruler; assert minruler.solve([5, 15, 20, 25, 35, 40]).marks == [0, 5, 25, 40]'
          .github/try-command minruler "${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: release-wheel-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Build from the sdist, and try its command
        run: |
          python -m pip install dist/*.tar.gz
          .github/try-command minruler "${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: release-sdist
          path: dist
          if-no-files-found: error

  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: web/build
      - uses: actions/upload-artifact@v6
        with:
          name: release-page
          path: web/dist/minruler.html
          if-no-files-found: error
      - run: install -D -m 644 web/dist/minruler.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # The jobs that may write run none of the project's code.
  release:
    needs: [command, wheel, sdist, page]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
