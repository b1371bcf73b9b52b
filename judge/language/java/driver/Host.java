package judge.driver;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;

/**
 * {@code Host shared|once FOLDER PACKAGE MAIN_CLASS STACK_MB ARGUMENT...} runs the solver that was
 * built in FOLDER. Each case gets a new class loader and a new thread. Every failure is an uncaught
 * exception, which {@link Failure} reports.
 */
final class Host {
    private static final int OWN_ARGUMENTS = 5;
    private static final PrintStream OUT = System.out;
    private static final PrintStream ERR = System.err;

    private Host() {
    }

    /** What a case does, given the loader that it is to find the solver's classes in. */
    interface Task {
        void run(ClassLoader loader) throws IOException, ReflectiveOperationException;
    }

    public static void main(String[] arguments) throws Exception {
        Classes classes = new Classes(new File(arguments[1], "classes"), arguments[2]);
        Thread.setDefaultUncaughtExceptionHandler(new Failure(classes));
        Plan plan = new Plan(new File(arguments[1], "judge_glue_plan.json"));
        long stackBytes = Long.parseLong(arguments[4]) << 20;
        if (plan.kind.equals("check")) {
            awaitCase("ready\n");
        } else if (plan.kind.equals("program")) {
            String[] rest = Arrays.copyOfRange(arguments, OWN_ARGUMENTS, arguments.length);
            Task program = new Program(classes, arguments[3], rest);
            // As under plain Java, the process lasts until the program's other threads end too.
            if (awaitCase("ready\n")) {
                runCase(program, classes.newLoader(), stackBytes);
            }
        } else {
            Task calls = new Calls(classes, plan, arguments[3]);
            serve(calls, classes, stackBytes, arguments[0].equals("shared"));
        }
    }

    /** Reports to the launcher, and returns whether it has another case. */
    private static boolean awaitCase(String report) throws IOException {
        Channel.LAUNCHER.send(report);
        return Channel.LAUNCHER.awaitByte();
    }

    private static void serve(Task task, Classes classes, long stackBytes, boolean isShared)
        throws IOException, InterruptedException {
        int idleThreads = Thread.activeCount();
        for (String report = "ready\n"; awaitCase(report); report = "done\n") {
            runCase(task, classes.newLoader(), stackBytes);
            if (!isShared) {
                break;
            }
            if (Thread.activeCount() > idleThreads || !areStreamsOpen()) {
                Runtime.getRuntime().halt(1);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean areStreamsOpen() {
        return FileDescriptor.in.valid() && FileDescriptor.out.valid() &&
            FileDescriptor.err.valid();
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
        flushOutput();
    }

    static void flushOutput() {
        OUT.flush();
        ERR.flush();
    }
}
