#!/bin/sh
# Installs what is missing of what judge needs, on Debian or Ubuntu.
set -eu

usage() {
    cat <<'END'
usage: scripts/setup.sh [--all-languages] [--package] [--tests] [--lint]

Installs what is missing to build judge, and to judge C, C++, Python and JavaScript.
  --all-languages  also the other languages, and a newer Node if this one is slow
  --package        also what `make deb` needs
  --tests          also what `make test` needs
  --lint           also what `make lint` needs, which includes all languages
END
}

SCRIPTS=$(cd "$(dirname "$0")" && pwd)
OLDEST_GO=1.21
OLDEST_KOTLIN=1.9
OLDEST_DOTNET=8.0
OLDEST_RUST=1.63
OLDEST_ESBUILD=0.14
OLDEST_NODE=18.0
OLDEST_FAST_NODE=20.18
# Left to itself, npm keeps trying an unreachable registry for many minutes.
NPM_TIMEOUT_S=120

if [ "$(id -u)" = 0 ]; then
    DATA=${JUDGE_DATA:-/usr/local/share/judge}
else
    DATA=${JUDGE_DATA:-$HOME/.local/share/judge}
fi

# judge looks here first, so this script does too.
PATH=$DATA/toolchains/go/bin:$DATA/toolchains/node/bin:$PATH
PATH=$DATA/toolchains/kotlin/bin:$DATA/toolchains/dotnet/bin:$PATH

all_languages=false packaging=false tests=false lint=false
required='' optional='' services='' unusable='' lists_updated=false

say() {
    echo "setup: $*"
}

warn() {
    echo "setup: warning: $*" >&2
}

die() {
    echo "setup: error: $*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Whether the first dotted number in the text $1 is at least $2.
at_least() {
    found=$(echo "$1" | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1)
    printf '%s\n' "$2" "$found" | sort --version-sort --check=quiet
}

# Prints those of the packages that are not installed, each after a space.
absent() {
    for package in "$@"; do
        status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) || :
        case $status in
        installed*) ;;
        *) printf ' %s' "$package" ;;
        esac
    done
}

# The package $2 is wanted only if the command $1 is missing: the user's own toolchain, from
# wherever it came, is left alone.
require_command() {
    have "$1" || required="$required $2"
}

choose_packages() {
    require_command make make
    require_command cc gcc
    require_command c++ g++
    require_command pkg-config pkg-config
    require_command python3 python3
    require_command node nodejs
    require_command bwrap bubblewrap
    required=$required$(absent libc6-dev libcjson-dev nettle-dev libseccomp-dev)
    required=$required$(absent libutf8proc-dev libarchive-dev libyaml-dev libmd4c-dev)
    required=$required$(absent libgumbo-dev libmicrohttpd-dev libcsv-dev)
    # Later Debians have this package only as another's alias, which dpkg never calls installed.
    pkg-config --exists md4c-html 2>/dev/null || required="$required libmd4c-html0-dev"
    optional=$(absent uthash-dev python3-sortedcontainers node-lodash)
    have npm || optional="$optional npm$(absent ca-certificates)"

    if $all_languages; then
        require_command esbuild esbuild
        require_command javac default-jdk-headless
        require_command rustc rustc
        require_command ruby ruby
        require_command php php-cli
        require_command pypy3 pypy3
        optional=$optional$(absent golang-github-emirpasic-gods-dev)
    fi
    if $packaging; then
        require_command dpkg-shlibdeps dpkg-dev
    fi
    if $tests; then
        required=$required$(absent check python3-pytest python3-pytest-xdist git)
        require_command xmllint libxml2-utils
        require_command prove perl
    fi
    if $lint; then
        for tool in clang-format clang-tidy shellcheck flake8 mypy rustfmt; do
            require_command "$tool" "$tool"
        done
        require_command clippy-driver rust-clippy
        require_command chromium chromium
        require_command pdftotext poppler-utils
        for reader in mandoc zsh fish; do
            require_command "$reader" "$reader"
        done
        required=$required$(absent python3-jsonschema)
        require_command lintian lintian
        require_command ip iproute2
        services=$(absent slurmctld slurmd munge)
        required=$required$services$(absent slurm-client)
    fi
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        echo "setup: installing packages takes root, and there is no sudo" >&2
        return 1
    fi
}

update_package_lists() {
    # One broken source makes the update fail, while the packages may well be in the others.
    $lists_updated || as_root apt-get update -qq || warn "the package lists could not be updated"
    lists_updated=true
}

# Installs the packages in the list $1.
apt_install() {
    [ -n "$1" ] || return 0
    say "installing with apt:$1"
    update_package_lists
    # shellcheck disable=SC2086 # The list is split on purpose.
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends $1 >/dev/null
}

# The tests start a Slurm of their own, so the system's is not to start, now or at boot.
mask_services() {
    if [ -n "$services" ] && have systemctl; then
        say "masking these services, which the tests do not use:$services"
        # shellcheck disable=SC2086 # The list is split on purpose.
        as_root systemctl mask --quiet $services || warn "the services could not be masked"
    fi
}

# Installs the package $2 as the toolchain $1, where the user has micromamba. $3 may be a flag.
conda_install() {
    have micromamba || return 1
    say "installing $2 from conda-forge into $DATA/toolchains/$1"
    mkdir -p "$DATA/toolchains"
    micromamba create --quiet --yes --prefix "$DATA/toolchains/$1" \
        --override-channels --channel conda-forge ${3:+"$3"} "$2" >/dev/null &&
        hash -r
}

apt_offers_go() {
    update_package_lists
    at_least "$(LC_ALL=C apt-cache policy golang-go | grep Candidate)" "$OLDEST_GO"
}

# Ubuntu keeps later versions of Go in packages of their own, which put nothing on PATH.
install_numbered_go() {
    update_package_lists
    version=$(apt-cache search --names-only '^golang-1\.[0-9]+-go$' |
        grep -Eo '^golang-1\.[0-9]+' | sed 's/^golang-//' | sort --version-sort | tail -n 1)
    at_least "$version" "$OLDEST_GO" && apt_install " golang-$version-go" &&
        mkdir -p "$DATA/toolchains" && ln -sfT "/usr/lib/go-$version" "$DATA/toolchains/go"
}

install_go() {
    if at_least "$(go version 2>/dev/null)" "$OLDEST_GO"; then
        return 0
    elif ! have go && apt_offers_go; then
        apt_install " golang-go"
    else
        install_numbered_go || conda_install go "go-nocgo>=$OLDEST_GO"
    fi
}

# Makes sure of a Node of version $1 or later.
install_node() {
    at_least "$(node --version 2>/dev/null)" "$1" ||
        conda_install node "nodejs>=$OLDEST_FAST_NODE"
}

# Puts the program $2 of the toolchain $1 in its bin, where it then needs no conda environment.
link_program() {
    mkdir -p "$DATA/toolchains/$1/bin" && ln -sf "../$2" "$DATA/toolchains/$1/bin"
}

# The package would bring a JDK, which judge would then prefer to the system's for Java too.
install_kotlin() {
    at_least "$(kotlinc -version 2>&1 | grep kotlinc-jvm)" "$OLDEST_KOTLIN" && return 0
    conda_install kotlin "kotlin>=$OLDEST_KOTLIN" --no-deps &&
        link_program kotlin libexec/kotlin/bin/kotlinc
}

install_dotnet() {
    at_least "$(dotnet --list-sdks 2>/dev/null | tail -n 1)" "$OLDEST_DOTNET" && return 0
    conda_install dotnet "dotnet-sdk>=$OLDEST_DOTNET" && link_program dotnet lib/dotnet/dotnet
}

# Notes that the languages $1 cannot be judged. $2 is what they need, and $3 how to get it.
note_unusable() {
    unusable="$unusable
  $1 will not work, for lack of $2: $3"
}

install_more_languages() {
    install_go || note_unusable Go "Go $OLDEST_GO or later" \
        "unpack one from go.dev as $DATA/toolchains/go"
    install_kotlin || note_unusable Kotlin "Kotlin $OLDEST_KOTLIN or later" \
        "unpack the compiler from kotlinlang.org as $DATA/toolchains/kotlin"
    install_dotnet || note_unusable "C#" "the .NET SDK $OLDEST_DOTNET or later" \
        "unpack one from dotnet.microsoft.com as $DATA/toolchains/dotnet/bin"
    at_least "$(rustc --version 2>/dev/null)" "$OLDEST_RUST" ||
        note_unusable Rust "rustc $OLDEST_RUST or later" "install one with rustup"
    at_least "$(esbuild --version 2>/dev/null)" "$OLDEST_ESBUILD" ||
        note_unusable TypeScript "esbuild $OLDEST_ESBUILD or later" "npm install --global esbuild"
}

# Installs what the file $1 lists into $2/node_modules, unless that list is what is there.
npm_install() {
    installed_list=$2/node_modules/.installed.json
    if cmp -s "$1" "$installed_list"; then
        return 0
    fi
    say "installing with npm into $2:$(sed -n 's/^ *"\(.*\)": "[0-9].*/ \1/p' "$1" | tr -d '\n')"
    mkdir -p "$2" &&
        { cmp -s "$1" "$2/package.json" || cp "$1" "$2/package.json"; } &&
        (cd "$2" && timeout --foreground "$NPM_TIMEOUT_S" npm install --loglevel error \
            --ignore-scripts --no-audit --no-fund --no-package-lock >/dev/null) &&
        cp "$1" "$installed_list"
}

for option in "$@"; do
    case $option in
    --all-languages) all_languages=true ;;
    --package) packaging=true ;;
    --tests) tests=true packaging=true ;;
    --lint) lint=true all_languages=true tests=true packaging=true ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
    esac
done

if ! have dpkg-query || ! have apt-get; then
    warn "nothing is installed, as this is not Debian or Ubuntu; make will name what it lacks"
    exit 0
fi

choose_packages
mask_services
apt_install "$required" || die "these packages are needed; install them as root:$required"
apt_install "$optional" || warn "solvers that use a helper library may need:$optional"

if ! install_node "$OLDEST_NODE"; then
    note_unusable "JavaScript and TypeScript" "Node.js ${OLDEST_NODE%.0} or later" \
        "unpack one from nodejs.org as $DATA/toolchains/node"
elif $all_languages && ! install_node "$OLDEST_FAST_NODE"; then
    warn "Node is older than $OLDEST_FAST_NODE, so JavaScript will run a process per case"
fi
if $all_languages; then
    install_more_languages
fi
npm_install "$SCRIPTS/libraries/package.json" "$DATA" ||
    warn "npm failed, so JavaScript solvers will lack the helper libraries named above"
if $lint; then
    npm_install "$SCRIPTS/lint/package.json" "$SCRIPTS/lint" || die "npm failed"
fi
[ -z "$unusable" ] || warn "some languages cannot be judged yet:$unusable"
say "done"
