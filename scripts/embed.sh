#!/bin/sh
# Prints the C source that embeds files in the program.
# usage: embed.sh NAME=FILE...
set -eu

echo '#include "base/embedded.h"'
index=0
for pair in "$@"; do
    printf '__asm__(".pushsection .rodata\\n"\n'
    printf '        "start_%d: .incbin \\"%s\\"\\n"\n' "$index" "${pair#*=}"
    printf '        "end_%d: .popsection");\n' "$index"
    printf 'extern const char start_%d[], end_%d[];\n' "$index" "$index"
    index=$((index + 1))
done

echo 'const EmbeddedFile embedded_files[] = {'
index=0
for pair in "$@"; do
    printf '    {"%s", start_%d, end_%d},\n' "${pair%%=*}" "$index" "$index"
    index=$((index + 1))
done
echo '    {0},'
echo '};'
