name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: .ci/run
      - if: github.event_name == 'push'
        run: .ci/run-full
      - if: github.event_name == 'push'
        run: .venv/bin/linreg build --pdf --slides
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # What an instructor installs there, and grading from saved answers.
  teach:
    strategy:
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --only-binary ":all:" ".[teach]"
      - run: linreg sample least_squares --out class --students 60
      - run: >
          linreg grade least_squares class/submissions.zip
          --gradebook class/gradebook.csv --out class/graded
      - run: linreg grade least_squares --out class/graded

  publish:
    if: github.event_name == 'push'
    needs: test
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
        uses: actions/deploy-pages@v5
