name: haive-lint
description: Stop a change that makes your coding agents' notes untrue, and report the notes that need a review.
branding:
  icon: check-circle
  color: yellow

inputs:
  token:
    description: Fetches history, and writes the comment, the issue and the fixes.
    default: ${{ github.token }}
  root:
    description: The project's folder, if it is not the top of the workspace.
    default: ""
  config:
    description: A config file, in place of .haive-lint.toml or pyproject.toml.
    default: ""
  fail-on:
    description: The lowest level that fails the step (error, warning, notice or never). By default the config's.
    default: ""
  comment:
    description: Keep one comment on the pull request, and suggest fixes on the lines of its diff.
    default: "true"
  briefing:
    description: Add the notes that bear on the change to the comment, the summary and the artifact.
    default: "true"
  commit-fixes:
    description: Push the safe fixes to the pull request's branch, unless it is in a fork.
    default: "false"
  issue:
    description: On a schedule or by hand, keep one issue with the staleness report.
    default: "true"
  fix-pull-request:
    description: On a schedule or by hand, keep one pull request with the safe fixes.
    default: "false"
  upload-sarif:
    description: Upload all findings, old and new, to code scanning.
    default: "false"
  artifact-name:
    description: The name of the artifact with the reports. If it is empty, none is uploaded.
    default: haive-lint
  python:
    description: A Python 3.11 or later to use, on a runner that actions/setup-python does not serve.
    default: ""

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.run.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.run.outputs.warnings }}
  notices:
    description: The number of notices.
    value: ${{ steps.run.outputs.notices }}
  reports:
    description: The folder that holds every report file.
    value: ${{ steps.run.outputs.reports }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.run.outputs.json }}
  junit:
    description: The path of the JUnit report.
    value: ${{ steps.run.outputs.junit }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Find a Python, and leave the job's own alone
      id: python
      if: inputs.python == ''
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    # Without -I, Python would import from the checked-out code. Without --no-config, uv would take settings from it.
    - name: Install haive-lint
      id: install
      shell: bash
      env:
        PYTHON: ${{ inputs.python || steps.python.outputs.python-path }}
        FOUND: ${{ steps.python.outputs.python-path }}
        PIP_DISABLE_PIP_VERSION_CHECK: "true"
        PIP_REQUIRE_VIRTUALENV: "false"
        PIP_ROOT_USER_ACTION: ignore
      run: |
        # setup-python's build finds its own library by this variable, which `update-environment: false` withholds.
        libraries="${PYTHON%/*}/../lib"
        if [ -z "$FOUND" ]; then libraries=""; fi
        export LD_LIBRARY_PATH="$libraries${libraries:+${LD_LIBRARY_PATH:+:}}${LD_LIBRARY_PATH-}"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
        venv="$RUNNER_TEMP/haive-lint-venv"
        python="$venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; fi
        [ -e "$python" ] || "$PYTHON" -I -m venv --without-pip "$venv"
        site=$("$python" -I -X utf8 -c "import sysconfig; print(sysconfig.get_path('purelib'), end='')")

        # Putting pip into the environment takes seconds, so the Python's own is used where it has one.
        if ! "$PYTHON" -I -c "import pip" 2> /dev/null; then
          "$python" -I -m ensurepip > /dev/null
          PYTHON="$python"
        fi
        locks="$GITHUB_ACTION_PATH/locks"
        locked=(--quiet --upgrade --require-hashes --no-deps --requirement)
        with_pip() { "$PYTHON" -I -m pip install --no-compile --target "$1" "${locked[@]}" "$locks/$2"; }
        with_uv() { "$venv/uv/bin/uv" pip install --no-config --no-cache --python "$python" "${locked[@]}" "$locks/$1"; }
        # uv is several times faster, but only pip reads a runner's pip.conf, with its mirror and certificates.
        { with_pip "$venv/uv" uv.txt && with_uv runtime.txt; } || with_pip "$site" runtime.txt || {
          echo "::error title=haive-lint::Its dependencies could not be installed. If the log shows a failed build," \
            "this platform has no wheel of ast-grep-py: use Linux with glibc 2.28 or later, macOS, or Windows on x64."
          exit 1
        }

        # haive-lint is plain Python, so a copy does what building its wheel would.
        rm -rf "$site/haive_lint"
        cp -R "$GITHUB_ACTION_PATH/haive_lint" "$site"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - name: Run haive-lint
      id: run
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_BRIEFING: ${{ inputs.briefing }}
        INPUT_COMMIT_FIXES: ${{ inputs.commit-fixes }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_FIX_PULL_REQUEST: ${{ inputs.fix-pull-request }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: |
        "$PYTHON" -I -m haive_lint github || echo "status=$?" >> "$GITHUB_OUTPUT"

    # A full storage quota must not fail a change that breaks nothing.
    - name: Upload the reports
      continue-on-error: true
      if: inputs.artifact-name != '' && steps.run.outputs.reports != ''
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.run.outputs.reports }}
        overwrite: true

    - name: Upload to code scanning
      continue-on-error: true
      if: steps.run.outputs.scanned-checkout != ''
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.run.outputs.sarif }}
        checkout_path: ${{ steps.run.outputs.scanned-checkout }}
        category: haive-lint/${{ inputs.root }}

    - name: Fail, now that the reports are out
      if: steps.run.outputs.status != ''
      shell: bash
      env:
        STATUS: ${{ steps.run.outputs.status }}
      run: exit "$STATUS"
