name: cuda-tidy
description: Finds misuse of CUDA's memory copies, and annotates the lines.
inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  diff:
    description: Report only findings on lines changed since this git ref.
    default: ""
  baseline:
    description: Leave out the findings that this file accepts.
    default: ""
  sarif:
    description: Also write the findings to this file, as SARIF.
    default: ""
  options:
    description: Further options of cuda-tidy, one on each line.
    default: ""
  package:
    description: The path or URL of cuda-tidy's wheel or tarball. Without one, it is taken from PATH or compiled.
    default: ""
  sha256:
    description: The package's checksum, which a URL needs.
    default: ""
runs:
  using: composite
  steps:
    - id: sources
      if: ${{ inputs.package == '' }}
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find /etc/os-release CMakeLists.txt cmake checks tool docs -xtype f -print0 |
          LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c 1-16)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"
    - id: restore
      if: ${{ inputs.package == '' }}
      uses: actions/cache/restore@v4
      with:
        path: ~/.cache/cuda-tidy-builds
        key: cuda-tidy-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github-action"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_PACKAGE: ${{ inputs.package }}
        INPUT_SHA256: ${{ inputs.sha256 }}
    # Findings fail the step above, and the build is worth keeping all the same.
    - if: ${{ !cancelled() && inputs.package == '' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ~/.cache/cuda-tidy-builds
        key: ${{ steps.restore.outputs.cache-primary-key }}
