# Publishes the website. It runs only when started by hand, from the Actions tab.
name: Website

on:
  workflow_dispatch:
    inputs:
      notebook:
        description: A notebook to publish in place of the course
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
      - run: python run.py site ${NOTEBOOK:+"$NOTEBOOK"} --build-only --out site
        env:
          NOTEBOOK: ${{ inputs.notebook }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
