# Fails when the documented behaviour changes. Set the repository variable
# TFRUN_REPOSITORY to the git URL that you installed tfrun from.
name: tfrun
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - name: Install tfrun
        env:
          TFRUN_REPOSITORY: ${{ vars.TFRUN_REPOSITORY }}
        run: |
          git clone --depth 1 "${TFRUN_REPOSITORY:?set this repository variable}" "$RUNNER_TEMP/tfrun"
          go -C "$RUNNER_TEMP/tfrun" install ./cmd/tfrun
      - run: tfrun check
