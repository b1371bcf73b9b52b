# Completion for bash. `judge complete` knows the commands, flags and problems.
# shellcheck shell=bash

# Splits the line up to the cursor into `words`, without their quotes. bash's own COMP_WORDS keeps
# the quotes, and also splits at = and :. bash will replace only the last $1 characters of the
# line, which leaves `kept` characters of the last word. `quote` is the one still open.
_judge_split() {
    local line=${COMP_LINE:0:COMP_POINT} word='' is_word=false character i
    for ((i = 0; ; i++)); do
        ((i > ${#line} - $1)) || kept=${#word}
        ((i < ${#line})) || break
        character=${line:i:1}
        if [[ -z $quote && $character == [[:space:]] ]]; then
            $is_word && words+=("$word")
            word='' is_word=false
            continue
        fi
        is_word=true
        if [[ $character == "$quote" ]]; then
            quote=''
        elif [[ -z $quote && $character == [\'\"] ]]; then
            quote=$character
        elif [[ $character == \\ && $quote != \' ]]; then
            i=$((i + 1))
            word+=${line:i:1}
        else
            word+=$character
        fi
    done
    words+=("$word")
}

# Makes `text` safe to insert. If it needs escapes within an open quote, it goes between two empty
# pairs, of which bash takes the first mark for the open one, and the last for the closing one.
_judge_quote() {
    local escaped
    printf -v escaped %q "$text"
    if [[ -z $text ]]; then
        return
    elif [[ -z $quote ]]; then
        text=${escaped/#\\~\//\~/}
    elif [[ $text == *[\'\"\$\`\\!]* ]]; then
        text=$quote$quote$escaped$quote$quote
    fi
}

_judge() {
    local words=() kept=0 quote='' lines line text
    _judge_split "${#2}"
    local program=${words[0]/#\~\//$HOME/}
    type -P -- "$program" >/dev/null || program=judge
    mapfile -t lines < <(command "$program" complete -- "${words[@]:1}" 2>/dev/null)
    COMPREPLY=()
    for line in "${lines[@]}"; do
        text=${line%%$'\t'*}
        text=${text:kept}
        _judge_quote
        COMPREPLY+=("$text")
    done
    [[ ${lines[0]-} != */$'\t' ]] || compopt -o nospace
    # This lists paths by their last names.
    [[ ${words[-1]} != */* ]] || compopt -o filenames -o noquote
}

complete -o bashdefault -F _judge judge
