"""How many processes and files a case may make, and that its children count as its own."""
import os

import pytest

from harness import AMPLE_MS

pytestmark = pytest.mark.needs("c", "python")


def test_processes_and_threads_are_bounded(machine):
    source = """
        #include <errno.h>
        #include <pthread.h>
        #include <unistd.h>
        static void *rest(void *unused) {
            pause();
            return unused;
        }
        static bool add_task(int x) {
            pthread_t thread;
            if (x == 0) {
                return pthread_create(&thread, NULL, rest, NULL) == 0;
            }
            int child = fork();
            if (child == 0) {
                rest(NULL);
            }
            return child > 0;
        }
        int f(int x) {
            int tasks = 1;
            while (tasks < 400 && add_task(x)) {
                tasks++;
            }
            return tasks > 100 && tasks <= 128;
        }"""
    machine.suite.problem([([0], 1), ([1], 1), ([0], 1)], {"a.c": source}, time_limit_ms=AMPLE_MS)
    machine.run().passes()


def test_children_count_toward_the_limits(machine):
    source = """
        #include <sys/wait.h>
        #include <unistd.h>
        int f(int x) {
            for (int i = 0; i < 8; i++) {
                if (fork() == 0) {
                    volatile char *memory = malloc(20 << 20);
                    for (int at = 0; x == 1 && at < 20 << 20; at += 4096) {
                        memory[at] = 1;
                    }
                    while (x == 2) {
                        memory[0] = 1;
                    }
                    pause();
                }
            }
            return wait(NULL);
        }"""
    machine.suite.problem([([1], 1)], {"a.c": source}, memory_limit_mb=64, time_limit_ms=AMPLE_MS)
    machine.run().expect("MLE")
    machine.suite.problem([([2], 2)], {"a.c": source}, time_limit_ms=500)
    assert "CPU time" in machine.run().expect("TLE").cases[0]["message"]


def test_the_scratch_folder_is_bounded_and_emptied(machine):
    source = """
        import os

        def fill(names, size):
            for name in names:
                with open(str(name), "wb") as file:
                    file.write(bytes(size))

        def f(x):
            found = len(os.listdir())
            if x == 1:
                fill(range(9), 8 << 20)
            if x == 2:
                fill(range(10100), 0)
            if x == 3:
                for _ in range(300):
                    os.mkdir("deeper")
                    os.chdir("deeper")
                os.mkdir("closed", 0)
            if x == 4:
                fill(range(4), 8 << 20)
            return found
        """
    cases = [([x], 0) for x in (1, 0, 2, 0, 3, 0, 4, 0)]
    machine.suite.problem(cases, {"a.py": source}, time_limit_ms=AMPLE_MS)
    machine.run("-j", 1).expect("OLE", "AC", "OLE", "AC", "OLE", "AC", "AC", "AC")
    assert os.listdir(machine.temporary) == []
