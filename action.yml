name: shadelab
description: Compile Unity shaders and run screenshot tests, with no Unity, display or GPU

inputs:
  check:
    description: Files or directories for `shadelab check`, one per line. Empty skips the command.
    default: ''
  test:
    description: Files or directories for `shadelab test`, one per line. Empty skips the command.
    default: ''
  options:
    description: Arguments for both commands, one per line, such as --strict or --exclude=Assets/Vendor/**
    default: ''
  working-directory:
    description: The directory in which the commands run
    default: .
  report-name:
    description: The name of the uploaded artifact, which must be unique within a workflow run
    default: shadelab-report

outputs:
  report:
    description: The directory with index.html and junit.xml
    value: ${{ steps.install.outputs.report }}

runs:
  using: composite
  steps:
    - id: install
      name: Install libraries
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" install'
    - name: Cache the build
      uses: actions/cache@v4
      with:
        path: ${{ steps.install.outputs.binaries }}
        key: shadelab-build-${{ steps.install.outputs.key }}
    - name: Cache the driver's compiled shaders
      uses: actions/cache@v4
      with:
        path: ${{ steps.install.outputs.shader-cache }}
        key: shadelab-shaders-${{ steps.install.outputs.key }}-${{ inputs.report-name }}-${{ github.sha }}
        restore-keys: shadelab-shaders-${{ steps.install.outputs.key }}-
    - name: Build shadelab
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" build'
    - name: Check and test
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SHADELAB_CHECK: ${{ inputs.check }}
        SHADELAB_TEST: ${{ inputs.test }}
        SHADELAB_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/tools/action" run'
    - name: Upload the report
      if: ${{ !cancelled() && inputs.test != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.report-name }}
        path: ${{ steps.install.outputs.report }}
