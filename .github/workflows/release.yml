# Most players have no Rust, so a tag builds the command and the web page for them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # Players may not have the C runtime that Windows programs usually need.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - run: cargo +stable install --path . --locked --profile published --target "$TARGET" --root built
      # The command finds the page's built-in datasheets beside itself.
      - uses: actions/download-artifact@v7
        if: vars.ODDSMITH_BUILT_IN != 'no'
        with:
          name: datasheets
          path: built/bin
      - name: Pack
        run: |
          name="oddsmith-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -r built/bin/* README.md CHANGELOG.md LICENSE-* docs examples grammar "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: release-${{ matrix.target }}
          path: archives

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: web/build
        env:
          ODDSMITH_BUILT_IN: ${{ vars.ODDSMITH_BUILT_IN }}
      - uses: actions/upload-artifact@v6
        with:
          name: release-page
          path: web/dist/oddsmith.html
      - uses: actions/upload-artifact@v6
        if: vars.ODDSMITH_BUILT_IN != 'no'
        with:
          name: datasheets
          path: web/dist/oddsmith-datasheets.txt
          if-no-files-found: error

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: npm ci --ignore-scripts && npm run check && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v6
        with:
          name: release-extension
          path: editors/vscode/dist/oddsmith.vsix

  draft:
    needs: [test, build, page, extension]
    # A platform that fails is left out of the draft, and the run is marked as failed.
    if: ${{ !cancelled() && needs.test.result == 'success' && needs.page.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
