# Publishes the website. It runs only when started by hand, from the Actions tab.
name: Website

on:
  workflow_dispatch:
    inputs:
      source:
        description: A course.toml or a notebook, such as examples/course/course.toml. Leave it empty for the whole course.
        required: false

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: python run.py site ${SOURCE:+"$SOURCE"} --build-only --out site
        env:
          SOURCE: ${{ inputs.source }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
