package judge.driver;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times the solver's calls, where judge asks for that. */
final class Stopwatch {
    /** Null where it does not ask, as it is slow to load. */
    private static final ThreadMXBean CLOCK =
        System.getenv("JUDGE_TIME_CALLS") == null ? null : ManagementFactory.getThreadMXBean();

    private Stopwatch() {
    }

    static long start() {
        return CLOCK == null ? 0 : CLOCK.getCurrentThreadCpuTime();
    }

    static void stop(long startedNs) {
        if (CLOCK != null) {
            long spentNs = CLOCK.getCurrentThreadCpuTime() - startedNs;
            Channel.REPLY.send("t" + spentNs + "\n");
        }
    }
}
