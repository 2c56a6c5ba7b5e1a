name: twokey
description: Triage scanners' reports, write the job summary and SARIF for code scanning, and gate on the raw badge.

inputs:
  reports:
    description: Report files, or folders of them, one a line.
    required: true
  artifact:
    description: The folder or archive that was scanned.
    default: .
  exclude-reports:
    description: Patterns for files to leave out of a folder of reports, one a line.
  scan-root:
    description: Where the scanners saw the artifact, such as /repo, if not where it lies now.
  install:
    description: The installs that count, such as pkg:npm/NAME, one a line. All count if none is given.
  expect:
    description: The scanners that should have reported, one a line.
  published:
    description: Published archives of the same source, one a line.
  policy:
    description: A bundled policy, or a file that the change under review cannot edit.
  model:
    description: As for --model. Give its key in the step's env.
  fail-on:
    description: The mildest badge that fails the step, flagged or caution (which takes in unrated), or never.
    default: flagged

outputs:
  badge:
    description: clean, caution, unrated or flagged.
    value: ${{ steps.triage.outputs.badge }}
  sarif:
    description: The path of the SARIF for code scanning.
    value: ${{ steps.triage.outputs.sarif }}
  result:
    description: The path of the whole result, as JSON.
    value: ${{ steps.triage.outputs.result }}
  panel:
    description: The path of the panel, as one HTML file.
    value: ${{ steps.triage.outputs.panel }}

# Inputs reach the scripts only through the environment, so that none is ever read as code.
runs:
  using: composite
  steps:
    - name: Build twokey
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli/main.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run build
        fi

    - name: Triage
      id: triage
      shell: bash
      env:
        REPORTS: ${{ inputs.reports }}
        ARTIFACT: ${{ inputs.artifact }}
        EXCLUDE_REPORTS: ${{ inputs.exclude-reports }}
        SCAN_ROOT: ${{ inputs.scan-root }}
        INSTALL: ${{ inputs.install }}
        EXPECT: ${{ inputs.expect }}
        PUBLISHED: ${{ inputs.published }}
        POLICY: ${{ inputs.policy }}
        MODEL: ${{ inputs.model }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        case "$FAIL_ON" in
          flagged | caution | never) ;;
          *) echo "::error::fail-on must be flagged, caution or never"; exit 2 ;;
        esac

        # An error may quote a file's name, which the runner must not take for a command.
        resume=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT

        out=$(mktemp -d "$RUNNER_TEMP/twokey.XXXXXX")
        # The cache of answers needs SQLite's binary, which only an install script would fetch.
        args=(--no-cache --format=json "--output=$out/result.json" "--panel=$out/panel.html")
        args+=("--also=github-sarif=$out/twokey.sarif" "--also=markdown=$out/summary.md")
        each() {
          while IFS= read -r line; do
            line=${line%$'\r'}
            if [[ $line == *[![:space:]]* ]]; then args+=("$1$line"); fi
          done <<<"$2"
        }
        args+=("--artifact=${ARTIFACT:-.}")
        if [ -d "${ARTIFACT:-.}" ]; then
          folder=$(CDPATH='' cd -- "${ARTIFACT:-.}" && pwd -P)
          workspace=$(cd -- "$GITHUB_WORKSPACE" && pwd -P)
          if [[ $folder == "$workspace"/* ]]; then args+=("--repository-path=${folder#"$workspace"/}"); fi
        fi
        each --exclude-report= "$EXCLUDE_REPORTS"
        each --scan-root= "$SCAN_ROOT"
        each --install= "$INSTALL"
        each --expect= "$EXPECT"
        each --published= "$PUBLISHED"
        each --policy= "$POLICY"
        each --model= "$MODEL"
        args+=(--)
        each "" "$REPORTS"

        status=0
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" triage "${args[@]}" </dev/null 2>&1 || status=$?
        # With 3 the result is written, though the model failed on part of it. The gate fails then.
        if [ "$status" != 0 ] && [ "$status" != 3 ]; then exit "$status"; fi

        cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
        badge=$(node -p 'JSON.parse(fs.readFileSync(0, "utf8")).score.badge' <"$out/result.json")
        {
          echo "status=$status"
          echo "badge=$badge"
          echo "sarif=$out/twokey.sarif"
          echo "result=$out/result.json"
          echo "panel=$out/panel.html"
        } >>"$GITHUB_OUTPUT"

    - name: Gate
      shell: bash
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        RESULT: ${{ steps.triage.outputs.result }}
        STATUS: ${{ steps.triage.outputs.status }}
      run: |
        case "$FAIL_ON" in
          flagged) node "$GITHUB_ACTION_PATH/dist/cli/main.js" gate --yes "$RESULT" ;;
          caution) node "$GITHUB_ACTION_PATH/dist/cli/main.js" gate "$RESULT" </dev/null ;;
        esac
        if [ "$STATUS" != 0 ]; then
          echo "::error::The model failed on part of the run, so some findings are not reviewed."
          exit "$STATUS"
        fi
