# docs/development.md describes the targets. V=1 shows the commands.
VERSION := 0.2.0

BUILD := build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# Debian's pytest belongs to Debian's Python, which need not be the first on PATH.
TEST_PYTHON := $(firstword $(wildcard /usr/bin/python3) python3)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
BASE_FLAGS := -std=c11 -D_GNU_SOURCE -DJUDGE_VERSION='"$(VERSION)"' -iquote judge -pthread \
	$(WARNINGS)

# With this optimization, GCC 12.2 misses a callee's copy from one member of a struct to another, as
# in compare/difference.c. Clang has no such flag.
NO_MODREF := $(shell $(CC) -fno-ipa-modref -E -x c /dev/null >/dev/null 2>&1 && echo -fno-ipa-modref)
COMPILE = $(CC) $(BASE_FLAGS) $(NO_MODREF)

# The libraries that judge links, as PKG_CONFIG_NAME=DEBIAN_PACKAGE. libcsv has no such name.
LIBRARIES := libcjson=libcjson-dev nettle=nettle-dev libutf8proc=libutf8proc-dev \
	yaml-0.1=libyaml-dev md4c-html=libmd4c-html0-dev gumbo=libgumbo-dev \
	libmicrohttpd=libmicrohttpd-dev libarchive=libarchive-dev
LIBRARY_NAMES := $(foreach pair,$(LIBRARIES),$(firstword $(subst =, ,$(pair))))
# `grade` reuses an outcome only if the program that saved it had the same build id.
LIBS = -Wl,--build-id=sha1 $(shell $(PKG_CONFIG) --libs $(LIBRARY_NAMES)) -lcsv -lm

# These are kept apart from CFLAGS because the launcher must never have them. It is static, and its
# size counts toward the memory of the solvers that it starts.
SANITIZERS :=

# A driver is built into solvers, and the launcher is a program of its own.
SOURCES := $(filter-out judge/process/launcher/%,$(wildcard judge/*/*.c judge/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o) $(BUILD)/objects/embedded.o
DRIVER_TREE := find judge -name __pycache__ -prune -o -path 'judge/language/*/driver*'
DRIVERS := $(sort $(shell $(DRIVER_TREE) -type f ! -name '.*' -print))
DRIVER_FOLDERS := $(shell $(DRIVER_TREE) -type d -print)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/*_test.c tests/*/*/*_test.c))
FUZZ_TARGETS := $(patsubst %,$(BUILD)/tests/fuzz/%_fuzz,$(ONLY))
FUZZ_TARGETS := $(or $(FUZZ_TARGETS),$(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_SECONDS := 60
ROUNDS := 50
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/support/*.c))
DISTRIBUTED := $(wildcard Makefile runner.c *.md LICENSE judge problems testcases scripts docs \
	examples tests .ci .clang-format .clang-tidy .flake8 .gitignore)

# Before anything is built, make names the packages that its goals need and that are missing.
GOALS := $(or $(MAKECMDGOALS),all)
NEEDED := $(LIBRARIES) libcsv.so=libcsv-dev libseccomp=libseccomp-dev
ifneq ($(filter test test-% unit programs lint $(UNIT_TESTS),$(GOALS)),)
NEEDED += check=check
endif
ifneq ($(filter-out clean dist format uninstall,$(GOALS)),)
MISSING := $(shell CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' scripts/missing-packages.sh $(NEEDED))
endif
ifneq ($(filter deb,$(GOALS)),)
MISSING := $(strip $(MISSING) $(if $(shell command -v dpkg-shlibdeps),,dpkg-dev))
endif
ifneq ($(MISSING),)
SETUP_OPTIONS := $(if $(filter check,$(MISSING)),--tests) $(if $(filter dpkg-dev,$(MISSING)),--package)
$(error packages are missing. Run $(strip scripts/setup.sh $(SETUP_OPTIONS)), \
	or: sudo apt install $(MISSING))
endif

ifneq ($(V),1)
.SILENT:
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all programs unit test test-quick test-sanitized test-exhaustive fuzz run-fuzz-targets \
	soak lint format bench install uninstall dist deb clean

all: $(BUILD)/judge

programs: $(BUILD)/judge $(UNIT_TESTS)

# What the program carries, as NAME=FILE pairs. The launcher adds itself.
EMBEDDED := $(foreach file,$(DRIVERS) $(wildcard judge/report/html/page/*),$(file:judge/%=%)=$(file))
EMBEDDED += $(foreach file,$(wildcard judge/language/*/starter.tmpl),$(file:judge/%=%)=$(file))
EMBEDDED += grade/slurm/slurm_task.sh=judge/grade/slurm/slurm_task.sh
EMBEDDED += $(foreach file,$(wildcard judge/import/tools/*.py),$(file:judge/%=%)=$(file))
include judge/process/launcher/launcher.mk
include judge/language/snapshot/snapshot.mk
EMBEDDED_FILES += $(foreach pair,$(EMBEDDED),$(lastword $(subst =, ,$(pair))))

$(BUILD)/judge: $(BUILD)/objects/runner.o $(BUILD)/libjudge.a
	$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -pthread -o $@ $^ $(LIBS)
	echo "built $@"

# A folder is a prerequisite so that removing a file from it is noticed.
$(BUILD)/libjudge.a: $(OBJECTS) $(sort $(dir $(SOURCES)))
	rm -f $@
	$(AR) rcs $@ $(OBJECTS)

# The version and the flags are in this file.
$(BUILD)/objects/%.o: %.c Makefile
	mkdir -p $(@D)
	$(COMPILE) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) -MMD -MP -c -o $@ $<

$(BUILD)/objects/tests/%.o: BASE_FLAGS += -iquote tests

$(BUILD)/objects/embedded.o: scripts/embed.sh $(EMBEDDED_FILES) $(DRIVER_FOLDERS)
	mkdir -p $(@D)
	scripts/embed.sh $(EMBEDDED) > $(BUILD)/embedded.c
	$(COMPILE) $(CFLAGS) -c -o $@ $(BUILD)/embedded.c

$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/objects/%.o $(UNIT_SUPPORT) $(BUILD)/libjudge.a
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -pthread -o $@ $^ $(LIBS) \
		$(shell $(PKG_CONFIG) --libs check)

unit: $(UNIT_TESTS)
	set -e; for test in $^; do $$test; done

# MARKS chooses among the end-to-end tests, as pytest's -m does. conftest.py defines the marks.
MARKS :=

test test-quick: programs
	JUDGE=$(BUILD)/judge $(TEST_PYTHON) scripts/run_tests.py '$(MARKS)' $(UNIT_TESTS)

test-quick: MARKS := quick

# The tooling tests are left out because they never run the sanitized program. -g1 gives its reports
# their lines, and compiles and links faster than -g.
test-sanitized:
	$(MAKE) test MARKS='not tooling' BUILD=$(BUILD)/sanitized \
		CFLAGS='-O1 -g1 -fno-omit-frame-pointer' \
		SANITIZERS='-fsanitize=address,undefined -fno-sanitize-recover=all'

test-exhaustive:
	$(MAKE) test-sanitized EVERY_WAY=1
	$(MAKE) soak

$(FUZZ_TARGETS): $(BUILD)/%: $(BUILD)/objects/%.o $(BUILD)/objects/tests/fuzz/entry.o \
		$(BUILD)/libjudge.a
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZERS) -fsanitize=fuzzer $(LDFLAGS) -pthread -o $@ $^ $(LIBS)

$(BUILD)/tests/fuzz/import_fuzz: $(BUILD)/objects/tests/fuzz/kept_patterns.o
$(BUILD)/tests/fuzz/import_fuzz: LIBS += -Wl,--wrap=regcomp,--wrap=regfree

run-fuzz-targets: $(FUZZ_TARGETS)
	scripts/fuzz.sh $(FUZZ_SECONDS) $^

# Tracing comparisons would take half of the time. The dictionaries give what it would find.
fuzz:
	$(MAKE) run-fuzz-targets BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fno-sanitize-coverage=trace-cmp' \
		SANITIZERS='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

soak: $(BUILD)/judge
	$(TEST_PYTHON) scripts/soak.py $< $(ROUNDS)

lint:
	+BUILD=$(BUILD) scripts/lint/lint.sh $(ONLY)

format:
	scripts/lint/format.sh write

# clang-tidy reads the code with the flags that build it.
$(BUILD)/compile_flags.txt: Makefile
	mkdir -p $(@D)
	printf '%s\n' $(BASE_FLAGS) -iquote tests -iquote $(LAUNCHER_FOLDER) \
		-working-directory "$(CURDIR)" > $@

bench: $(BUILD)/judge
	$(TEST_PYTHON) tests/bench/bench.py --judge $< $(patsubst %,'%',$(ONLY))

# zsh and dash leave the ~ of PREFIX=~/.local as it is, and so do the quotes below.
expand_home = $(if $(filter ~ ~/%,$(firstword $1)),$(subst <start>~,$(HOME),<start>$1),$1)
INSTALL_ROOT = $(call expand_home,$(DESTDIR))$(call expand_home,$(PREFIX))
SHARE = $(INSTALL_ROOT)/share
MAN_PAGE = $(SHARE)/man/man1/judge.1
BASH_COMPLETION = $(SHARE)/bash-completion/completions/judge
ZSH_COMPLETION = $(SHARE)/zsh/site-functions/_judge
FISH_COMPLETION = $(SHARE)/fish/vendor_completions.d/judge.fish
EXAMPLES = $(SHARE)/judge/examples
SETUP = $(SHARE)/judge/scripts

# For find: installs each file, but for those that running the examples leaves behind.
INSTALL_FOUND = \( -name __pycache__ -o -path examples/class/grades \) -prune -o \
	-type f -exec install -D -m 644 {}

all: $(BUILD)/judge.1

$(BUILD)/judge.1: $(BUILD)/judge
	$< manual > $@

install: $(BUILD)/judge $(BUILD)/judge.1
	install -D -m 755 $< "$(INSTALL_ROOT)/bin/judge"
	install -D -m 644 $(BUILD)/judge.1 "$(MAN_PAGE)"
	install -D -m 644 scripts/completions/judge.bash "$(BASH_COMPLETION)"
	install -D -m 644 scripts/completions/_judge "$(ZSH_COMPLETION)"
	install -D -m 644 scripts/completions/judge.fish "$(FISH_COMPLETION)"
	install -D -m 644 -t "$(SHARE)/doc/judge" $(wildcard *.md) LICENSE
	install -D -m 755 -t "$(SETUP)" scripts/setup.sh
	install -D -m 644 -t "$(SETUP)/libraries" scripts/libraries/package.json
	find docs $(INSTALL_FOUND) "$(SHARE)/doc/judge/{}" ';'
	find problems testcases $(INSTALL_FOUND) "$(EXAMPLES)/suite/{}" ';'
	find examples/class $(INSTALL_FOUND) "$(SHARE)/judge/{}" ';'
	echo "installed $(INSTALL_ROOT)/bin/judge"

uninstall:
	rm -f "$(INSTALL_ROOT)/bin/judge" "$(MAN_PAGE)" "$(BASH_COMPLETION)" \
		"$(ZSH_COMPLETION)" "$(FISH_COMPLETION)"
	rm -rf "$(SHARE)/doc/judge" "$(EXAMPLES)" "$(SETUP)"

# Debian's zsh looks for a package's completions in vendor-completions.
deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/judge PREFIX=/usr \
		ZSH_COMPLETION='$$(SHARE)/zsh/vendor-completions/_judge' >/dev/null
	scripts/debian/build.sh $(BUILD)/deb $(VERSION)
	echo "wrote $(BUILD)/judge_$(VERSION)_$$(dpkg --print-architecture).deb"

dist:
	mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/judge-$(VERSION).tar.gz \
		--transform 's,^,judge-$(VERSION)/,S' --sort=name --owner=0 --group=0 --numeric-owner \
		--exclude=node_modules --exclude=__pycache__ --exclude='.*_cache' \
		--exclude=examples/class/grades $(DISTRIBUTED)
	echo "wrote $(BUILD)/judge-$(VERSION).tar.gz"

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
