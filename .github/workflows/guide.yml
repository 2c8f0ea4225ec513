name: guide
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - if: github.event_name == 'push'
        id: pages
        uses: actions/configure-pages@v5
      - if: github.event_name == 'push'
        name: Build for the published address
        env:
          URL: ${{ steps.pages.outputs.base_url }}
        run: |
          echo "url: $URL/" >> tfrun.yaml
          make docs
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site/public
  publish:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
