# Keeps one issue with the notes that are broken or due for review.
name: haive-lint nightly

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}

jobs:
  report:
    name: Report on the notes
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write # for the report
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # To have your agent review the notes, uncomment this step and the three lines at the end,
      # add the secret, and give the job `contents: write` and `pull-requests: write`.
      # - run: npm install --global @openai/codex
      - uses: OWNER/NAME@COMMIT # zizmor: ignore[unpinned-uses]
        with:
          # The issue does the telling, so the run stays green.
          fail-on: never
          # For a pull request with the safe fixes, set this to true,
          # and give the job `contents: write` and `pull-requests: write`.
          fix-pull-request: false
        #   review-with: codex # or claude, gemini, cursor
        # env:
        #   CODEX_API_KEY: ${{ secrets.CODEX_API_KEY }}
