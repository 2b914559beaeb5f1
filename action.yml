name: EmbedEval context gate
description: Fail a pull request whose edit to CLAUDE.md or AGENTS.md makes a model's firmware worse.

inputs:
  model:
    description: The model to ask. By default, the one in embedeval.toml.
    default: ""
  pack:
    description: The context file. By default, the repository's.
    default: ""
  base:
    description: A commit, branch or file to compare with. By default, the pull request's base.
    default: ""
  command:
    description: "`gate`, or `measure` to store the default branch's answers for later gates."
    default: gate
  max-cost:
    description: The spending cap of one run, in US dollars. It wins over embedeval.toml.
    default: "50"
  arguments:
    description: More options, separated by spaces, such as `--platform zephyr`.
    default: ""
  name:
    description: Tells apart the caches and comments of several gates in one repository.
    default: default
  comment:
    description: Whether to keep the report in one comment on the pull request.
    default: "true"
  token:
    description: For the comment, which needs the pull-requests write permission.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 passed or unchanged, 1 regression, 2 bad set-up, 3 not decided.
    value: ${{ steps.run.outputs.exit-code }}
  report:
    description: The path of the JSON report. There is none if the command did not get that far.
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@v7

    - name: Install EmbedEval
      shell: bash
      run: uv sync --project "$GITHUB_ACTION_PATH" --frozen --no-dev --quiet

    - uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/embedeval-store
        key: embedeval:${{ inputs.name }}:${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: "embedeval:${{ inputs.name }}:"

    - id: run
      name: Ask and grade
      shell: bash
      env:
        EMBEDEVAL_HOME: ${{ runner.temp }}/embedeval-store
        EMBEDEVAL_MAX_COST: ${{ inputs.max-cost }}
        COMMAND: ${{ inputs.command }}
        MODEL: ${{ inputs.model }}
        PACK: ${{ inputs.pack }}
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ inputs.base || github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        FORK: ${{ github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/embedeval-XXXXXX")
        read -r -d '' -a options <<<"$ARGUMENTS" || true
        options+=(--yes --output-md "$reports/report.md" --output-json "$reports/report.json")
        if [[ $MODEL ]]; then options+=(--model "$MODEL"); fi
        if [[ $COMMAND == gate ]]; then
          # A checkout holds one commit. If this fetch fails, the gate says what is missing.
          if [[ ! -f $BASE ]] && ! git cat-file -e "$BASE^{commit}" 2>/dev/null &&
            git fetch --quiet --depth=1 origin --end-of-options "${BASE#origin/}"; then
            BASE=$(git rev-parse FETCH_HEAD)
          fi
          options+=(--base "$BASE")
        fi
        # A fork has no keys and its cases are code, so only an unchanged pack can be told.
        if [[ $FORK == true ]]; then options+=(--dry-run); fi

        code=0
        uv run --project "$GITHUB_ACTION_PATH" --no-sync \
          embedeval "$COMMAND" "${options[@]}" -- ${PACK:+"$PACK"} || code=$?
        if [[ -f $reports/report.md ]]; then
          echo "report=$reports/report.json" >>"$GITHUB_OUTPUT"
        else
          why="It stopped with exit code $code; the log has the cause."
          if [[ $FORK == true && $code == 0 ]]; then
            code=3
            why="A pull request from a fork gets no model calls. A maintainer can read the edit"
            why+=" and push it to a branch of this repository."
          fi
          printf '## Context gate: not checked\n\n%s\n' "$why" >"$reports/report.md"
          echo "::warning title=Context gate: not checked::$why"
        fi
        cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
        printf 'exit-code=%s\nmarkdown=%s\n' "$code" "$reports/report.md" >>"$GITHUB_OUTPUT"

    # After a failed or cancelled run too: its answers are paid for.
    - if: always() && steps.run.outcome != 'skipped'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/embedeval-store
        key: embedeval:${{ inputs.name }}:${{ github.run_id }}-${{ github.run_attempt }}

    - id: comment
      name: Update the comment
      if: inputs.comment == 'true' && github.event.pull_request
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        ISSUES: repos/${{ github.repository }}/issues
        NUMBER: ${{ github.event.pull_request.number }}
        MARKER: <!-- embedeval:${{ inputs.name }} -->
        MARKDOWN: ${{ steps.run.outputs.markdown }}
      run: |
        comment() {
          local ids body
          ids=$(gh api --paginate "$ISSUES/$NUMBER/comments" \
            --jq '.[] | select(.body | startswith(env.MARKER)) | .id') || return
          body=$(echo "$MARKER" && cat "$MARKDOWN")
          if [[ $ids ]]; then
            gh api --silent --method PATCH "$ISSUES/comments/${ids%%$'\n'*}" --raw-field "body=$body"
          elif ! grep -qx '## Context gate: unchanged' "$MARKDOWN"; then
            gh api --silent --method POST "$ISSUES/$NUMBER/comments" --raw-field "body=$body"
          fi
        }
        comment || echo "::notice::The token may not comment. The report is in the job summary."

    - name: Give the verdict
      shell: bash
      env:
        CODE: ${{ steps.run.outputs.exit-code }}
      run: exit "$CODE"
