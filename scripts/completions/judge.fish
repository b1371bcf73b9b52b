# Completion for fish. `judge complete` knows the commands, flags and problems.

function __judge_complete
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor | string unescape)
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    command --query -- $program; or set program judge
    command $program complete -- $words[2..] "$typed" 2>/dev/null
end

complete --command judge --no-files --arguments '(__judge_complete)'
