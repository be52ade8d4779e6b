# Proposes each new release of the 40kdc data set, with what the test of the pinned package says of it.
name: Data set

on:
  schedule:
    - cron: "17 5 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

concurrency: data-set

defaults:
  run:
    shell: bash

env:
  PACKAGE: "@alpaca-software/40kdc-data"

jobs:
  # This job handles a package that nobody has looked at, so it has no right to write.
  try:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    outputs:
      version: ${{ steps.new.outputs.version }}
      outcome: ${{ steps.test.outcome }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Look for a release that has not been proposed
        id: new
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(npm view "$PACKAGE" version)
          [[ $version =~ ^[0-9]+(\.[0-9]+)+$ ]]
          pinned=$(jq -r '.devDependencies[env.PACKAGE]' web/package.json)
          proposals=$(gh pr list --state all --head "data-set-$version" --json number --jq length)
          if [[ $version != "$pinned" && $proposals == 0 ]]; then
            echo "version=$version" >> "$GITHUB_OUTPUT"
          fi
      - name: Pin it
        if: steps.new.outputs.version
        env:
          VERSION: ${{ steps.new.outputs.version }}
        run: |
          npm --prefix web install --save-dev --save-exact --ignore-scripts --omit-lockfile-registry-resolved "$PACKAGE@$VERSION"
          git grep -lz '40kdc-data[@-][0-9]' -- README.md docs src |
            xargs -0 sed -i -E "s/(40kdc-data[@-])[0-9]+(\.[0-9]+)+/\1$VERSION/g"
          git diff > "$RUNNER_TEMP/pin.patch"
      - name: Read it
        id: test
        if: steps.new.outputs.version
        continue-on-error: true
        run: cargo test --quiet --lib kdc::pinned -- --ignored --nocapture 2>&1 | tee "$RUNNER_TEMP/test.txt"
      - uses: actions/upload-artifact@v6
        if: steps.new.outputs.version
        with:
          name: proposal
          path: |
            ${{ runner.temp }}/pin.patch
            ${{ runner.temp }}/test.txt

  propose:
    needs: try
    if: needs.try.outputs.version
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      VERSION: ${{ needs.try.outputs.version }}
      OUTCOME: ${{ needs.try.outputs.outcome }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: proposal
          path: ${{ runner.temp }}
      - run: |
          title="Pin the 40kdc data set at $VERSION"
          git switch --create "data-set-$VERSION"
          git apply "$RUNNER_TEMP/pin.patch"
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --all --message "$title"
          git push --force origin HEAD
          {
            echo "The test of the pinned package ended in $OUTCOME. Run \`.ci/run\` before merging."
            echo
            tail -n 60 "$RUNNER_TEMP/test.txt" | sed 's/^/    /'
          } | gh pr create --title "$title" --head "data-set-$VERSION" --body-file -
