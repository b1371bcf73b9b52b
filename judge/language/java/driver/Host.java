package judge.driver;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;

/**
 * {@code Host shared|once FOLDER PACKAGE MAIN_CLASS STACK_MB ARGUMENT...} runs the solver that was
 * built in FOLDER. Each case gets a new class loader and a new thread. Every failure is an uncaught
 * exception, which {@link Failure} reports.
 */
final class Host {
    private static final int OWN_ARGUMENTS = 5;

    private Host() {
    }

    /** What a case does, given the loader that it is to find the solver's classes in. */
    interface Task {
        void run(ClassLoader loader) throws IOException, ReflectiveOperationException;
    }

    public static void main(String[] arguments) throws Exception {
        Streams.remember();
        Classes classes = new Classes(new File(arguments[1], "classes"), arguments[2]);
        Thread.setDefaultUncaughtExceptionHandler(new Failure(classes));
        Plan plan = new Plan(new File(arguments[1], "judge_glue_plan.json"));
        long stackBytes = Long.parseLong(arguments[4]) << 20;
        boolean isShared = arguments[0].equals("shared");
        if (plan.kind.equals("check")) {
            Channel.awaitOrder("ready\n");
        } else if (plan.kind.equals("program")) {
            String[] rest = Arrays.copyOfRange(arguments, OWN_ARGUMENTS, arguments.length);
            Task program = new Program(classes, arguments[3], rest);
            if (isShared) {
                serve(program, classes, stackBytes, true);
            } else if (Channel.awaitOrder("ready\n")) {
                // As under plain Java, the process lasts until the program's other threads end too.
                runCase(program, classes.newLoader(), stackBytes);
            }
        } else {
            Task calls = new Calls(classes, plan, arguments[3]);
            serve(calls, classes, stackBytes, isShared);
        }
    }

    private static void serve(Task task, Classes classes, long stackBytes, boolean isShared)
        throws IOException, InterruptedException {
        int idleThreads = Thread.activeCount();
        for (String report = "ready\n"; Channel.awaitOrder(report); report = "done\n") {
            if (!isShared) {
                runCase(task, classes.newLoader(), stackBytes);
                break;
            }
            if (task instanceof Program) {
                Streams.renew();
            }
            runCase(task, classes.newLoader(), stackBytes);
            if (!awaitOtherThreads(task, idleThreads) || !Streams.areOpen()) {
                Runtime.getRuntime().halt(1);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /**
     * Many programs do their work on a thread with a larger stack. Returns whether all are gone.
     */
    private static boolean awaitOtherThreads(Task task, int idleThreads)
        throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount()];
        int count = task instanceof Program ? Thread.enumerate(threads) : 0;
        for (int i = 0; i < count; i++) {
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) {
                threads[i].join();
            }
        }
        return Thread.activeCount() <= idleThreads;
    }

    private static void runCase(Task task, ClassLoader loader, long stackBytes)
        throws InterruptedException {
        Thread thread = new Thread(null, null, "main", stackBytes) {
            @Override
            public void run() {
                try {
                    task.run(loader);
                } catch (IOException | ReflectiveOperationException thrown) {
                    getUncaughtExceptionHandler().uncaughtException(this, thrown);
                }
            }
        };
        thread.setContextClassLoader(loader);
        thread.start();
        thread.join();
        // As under plain Java, what a program never flushes is lost.
        if (!(task instanceof Program)) {
            Streams.flush();
        }
    }
}
