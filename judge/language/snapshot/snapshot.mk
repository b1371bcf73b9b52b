# The snapshot is compiled here, since a solver's compiler may lack the kernel's headers, and Python
# needs no compiler. It is an object for C and C++, and a library for Python. Only x86-64 has it.
SNAPSHOT_FOLDER := $(BUILD)/objects/snapshot
SNAPSHOT_CORE := $(SNAPSHOT_FOLDER)/snapshot.o $(SNAPSHOT_FOLDER)/fence.o

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
EMBEDDED += language/snapshot/snapshot.o=$(SNAPSHOT_FOLDER)/whole.o
EMBEDDED += language/snapshot/judge_zygote.so=$(SNAPSHOT_FOLDER)/judge_zygote.so
endif

$(SNAPSHOT_FOLDER)/whole.o: $(SNAPSHOT_CORE) $(SNAPSHOT_FOLDER)/start_snapshot.o
	$(CC) -r -nostdlib -o $@ $^

# Lazy binding would write to memory that is being restored.
$(SNAPSHOT_FOLDER)/judge_zygote.so: $(SNAPSHOT_CORE) $(SNAPSHOT_FOLDER)/zygote.o
	$(CC) -shared -s -Wl,-z,now -o $@ $^

$(SNAPSHOT_FOLDER)/%.o: judge/language/snapshot/driver/%.c judge/language/snapshot/driver/snapshot.h
	mkdir -p $(@D)
	$(COMPILE) -O2 -fPIC -fcf-protection=none $(filter -Werror,$(CFLAGS)) -c -o $@ $<
