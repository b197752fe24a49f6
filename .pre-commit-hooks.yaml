# The note that a change breaks is seldom in its diff, and a commit that only deletes names no file at all.
# So every hook always runs and takes no file names. `verbose` keeps new warnings from hiding behind a pass.

- id: haive-lint
  name: haive-lint
  description: Stop a commit that makes an agent's notes untrue.
  entry: haive-lint hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: haive-lint-fix
  name: haive-lint --fix
  description: The same, and apply the safe fixes to the working tree.
  entry: haive-lint hook --fix
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: haive-lint-push
  name: haive-lint (push)
  description: Stop a push whose commits make an agent's notes untrue.
  entry: haive-lint hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-push]
  minimum_pre_commit_version: "3.2.0"

- id: haive-lint-brief
  name: haive-lint brief
  description: Print the notes that bear on a commit. It never blocks.
  entry: haive-lint brief --hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
