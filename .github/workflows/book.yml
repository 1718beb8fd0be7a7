name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Only the package and its oracles are installed, which shows that it stands alone.
  library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.13", "3.15"] # Colab's, and the book's
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt uv
      - run: uv pip install --system -c constraints.txt . --group oracles
      - run: python -m pytest tokenlab tests/library

  book:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v6
        with:
          node-version-file: package.json
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: [library, book]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
      # Colab opens notebooks from GitHub, and not from a site.
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: github-pages
          path: ${{ runner.temp }}
      - name: Replace the branch site-notebooks with the site's notebooks
        run: |
          git switch --orphan site-notebooks
          tar --extract --file "$RUNNER_TEMP/artifact.tar" --strip-components 2 ./notebooks
          git add -- *.ipynb
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com \
            commit --message "The notebooks of $GITHUB_SHA"
          git push --force origin site-notebooks
