# Runs .ci/run on every pull request and every push to main, and publishes main's website.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      # .ci/run installs Debian's Chromium, as root. Ubuntu offers Chromium only as a snap.
      image: node:20-bookworm
      # bubblewrap must be able to create namespaces, and --init clears away the processes that
      # the tests kill.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The tests run the days of earlier commits on today's kit.
          persist-credentials: false
      - name: Let git read a checkout that another user owns
        run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
        env:
          # Set the repository variable SITE_BASE to / if the website has a domain of its own.
          SITE_BASE: ${{ vars.SITE_BASE || github.event.repository.name }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: docs/.vitepress/dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
