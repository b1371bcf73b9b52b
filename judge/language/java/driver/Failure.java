package judge.driver;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** Turns whatever ends a thread into a reply, and ends the process. */
final class Failure implements Thread.UncaughtExceptionHandler {
    private static final int MOST_CAUSES = 4;
    private static final int MOST_FRAMES = 12;

    /** Made ahead, as there may be no room to make it when it is needed. */
    private final byte[] outOfMemory = {'\n', 'M', '\n'};
    private final Runtime runtime = Runtime.getRuntime();
    private final Classes classes;
    /** This is freed to make room for the report, as static fields may keep the heap full. */
    private byte[] reserve = new byte[1 << 18];

    Failure(Classes classes) {
        this.classes = classes;
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable thrown) {
        reserve = null;
        try {
            if (thrown instanceof InvocationTargetException) {
                reportClasses(thrown.getCause());
            }
            report(causes(thrown));
        } catch (OutOfMemoryError again) {
            Channel.REPLY.send(outOfMemory);
        } finally {
            Streams.flush();
            runtime.halt(1);
        }
    }

    private static void reportClasses(Throwable thrown) {
        for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) {
            Channel.REPLY.send("\n^" + kind.getName().replace('$', '.') + "\n");
        }
    }

    private void report(List<Throwable> causes) {
        StringBuilder reply = new StringBuilder();
        for (Throwable cause : causes) {
            if (cause instanceof Refusal) {
                Channel.REPLY.send("\n" + cause.getMessage());
                runtime.halt(0);
            }
            if (isOutOfMemory(cause)) {
                Channel.REPLY.send(outOfMemory);
                return;
            }
            reply.append(reply.length() == 0 ? "\n!" : "\ncaused by ").append(summary(cause));
            addFrames(reply, cause.getStackTrace());
        }
        Channel.REPLY.send(reply.toString());
    }

    /** Returns the exception and its causes, without those that only wrap another. */
    private static List<Throwable> causes(Throwable thrown) {
        while (thrown.getCause() != null && (thrown instanceof InvocationTargetException ||
                                             thrown instanceof ExceptionInInitializerError)) {
            thrown = thrown.getCause();
        }
        List<Throwable> causes = new ArrayList<>();
        for (; thrown != null && causes.size() < MOST_CAUSES; thrown = thrown.getCause()) {
            causes.add(thrown);
        }
        return causes;
    }

    /** The JVM throws the same error when it is refused a thread. */
    private static boolean isOutOfMemory(Throwable thrown) {
        return thrown instanceof OutOfMemoryError &&
            !String.valueOf(thrown.getMessage()).contains("native thread");
    }

    private static String summary(Throwable thrown) {
        String text = thrown instanceof StackOverflowError
                          ? "StackOverflowError: the recursion is too deep, or has no end"
                          : thrown.toString();
        return text.replaceFirst("^java\\.lang\\.(?=[A-Z])", "")
            .replaceAll("judge\\.supplied\\.(\\w+\\.(?=Node\\b))?", "");
    }

    private void addFrames(StringBuilder reply, StackTraceElement[] frames) {
        int shown = 0;
        StackTraceElement last = null;
        for (StackTraceElement frame : frames) {
            if (!classes.contains(frame.getClassName()) || frame.equals(last) ||
                Kotlin.isGenerated(frame)) {
                continue;
            }
            if (shown++ == MOST_FRAMES) {
                reply.append("\n  ...");
                return;
            }
            last = frame;
            reply.append("\n  at " + Kotlin.withoutFileClass(frame.getClassName() + "." +
                                                             frame.getMethodName()));
            reply.append(" (" + frame.getFileName() + ":" + classes.sourceLine(frame) + ")");
        }
    }
}
