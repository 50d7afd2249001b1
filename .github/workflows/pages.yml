# Publishes the lesson and its downloads. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Trunk and the wasm-bindgen CLI take minutes to build, and these two files name their versions.
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/steplab-tools
          key: tools-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('scripts/setup.sh', 'Cargo.lock') }}
      - run: scripts/build
        env:
          STEPLAB_TOOLS: ${{ runner.temp }}/steplab-tools
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
