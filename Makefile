VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

LIBRARIES := libcjson nettle
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
BASE_FLAGS := -std=c11 -D_GNU_SOURCE -DJUDGE_VERSION='"$(VERSION)"' -iquote judge -pthread $(WARNINGS)
LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lm

SOURCES := $(wildcard judge/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o) $(BUILD)/objects/embedded.o
DRIVERS := $(sort $(shell find judge -path 'judge/language/drivers/*' -type f ! -name '*.pyc'))
UNIT_SOURCES := $(wildcard tests/*/*_test.c)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/support/*.c))

.PHONY: all unit clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/judge

# What the program carries, as NAME=FILE pairs. The launcher adds itself.
EMBEDDED := $(foreach file,$(DRIVERS),$(file:judge/%=%)=$(file))
-include judge/process/launcher/launcher.mk
EMBEDDED_FILES += $(foreach pair,$(EMBEDDED),$(lastword $(subst =, ,$(pair))))

$(BUILD)/judge: $(BUILD)/objects/runner.o $(BUILD)/libjudge.a
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LIBS)

$(BUILD)/libjudge.a: $(OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/objects/tests/%.o: BASE_FLAGS += -iquote tests

$(BUILD)/objects/embedded.o: scripts/embed.sh $(EMBEDDED_FILES)
	@mkdir -p $(@D)
	scripts/embed.sh $(EMBEDDED) > $(BUILD)/embedded.c
	$(CC) $(BASE_FLAGS) $(CFLAGS) -c -o $@ $(BUILD)/embedded.c

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(UNIT_SUPPORT) $(BUILD)/libjudge.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LIBS) $(shell pkg-config --libs check)

unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
