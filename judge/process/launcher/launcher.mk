# The launcher is static and small whatever CFLAGS say: every solver inherits its peak memory.
LAUNCHER_FOLDER := $(BUILD)/objects/launcher
LAUNCHER_SOURCES := $(filter-out %/seccomp_policy.c,$(wildcard judge/process/launcher/*.c)) \
	judge/process/process_tree.c judge/process/launcher_protocol.c \
	$(addprefix judge/base/,arena.c buffer.c clock.c error.c file.c folder_tree.c list.c path.c \
	string_list.c text.c)
LAUNCHER_FLAGS := -O2 -ffunction-sections -fdata-sections -iquote $(LAUNCHER_FOLDER) \
	$(filter -Werror,$(CFLAGS))

EMBEDDED += process/launcher=$(LAUNCHER_FOLDER)/launcher

$(LAUNCHER_FOLDER)/launcher: $(LAUNCHER_SOURCES:%.c=$(LAUNCHER_FOLDER)/%.o)
	$(CC) -static -pthread -s -Wl,--gc-sections -o $@ $^

$(LAUNCHER_FOLDER)/%.o: %.c
	mkdir -p $(@D)
	$(COMPILE) $(LAUNCHER_FLAGS) -MMD -MP -c -o $@ $<

$(LAUNCHER_FOLDER)/judge/process/launcher/confine.o: $(LAUNCHER_FOLDER)/filter.inc

$(LAUNCHER_FOLDER)/filter.inc: $(LAUNCHER_FOLDER)/judge/process/launcher/seccomp_policy.o
	$(CC) -o $(@D)/policy $< $(shell $(PKG_CONFIG) --libs libseccomp)
	$(@D)/policy > $@
