package judge.driver;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * The standard streams of the running case. A program in a shared JVM gets new ones, and closing
 * one of those leaves its descriptor open for the next case. The buffered stream or the PrintStream
 * around it refuses any later use, as usual.
 */
final class Streams {
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
    private static PrintStream out;
    private static PrintStream err;

    private Streams() {
    }

    /** Notes the streams as they are now, since a solver may replace those of System. */
    static void remember() {
        out = System.out;
        err = System.err;
    }

    /** These are made as the JVM makes them. */
    static void renew() {
        System.setIn(new BufferedInputStream(new Input()));
        System.setOut(printerTo(OUT));
        System.setErr(printerTo(ERR));
        remember();
    }

    private static PrintStream printerTo(OutputStream file) {
        OutputStream buffered = new BufferedOutputStream(new Output(file));
        return new PrintStream(buffered, true, StandardCharsets.UTF_8);
    }

    static boolean areOpen() {
        return FileDescriptor.in.valid() && FileDescriptor.out.valid() &&
            FileDescriptor.err.valid();
    }

    static void flush() {
        out.flush();
        err.flush();
    }

    private static final class Input extends FilterInputStream {
        Input() {
            super(IN);
        }

        @Override
        public void close() {
        }
    }

    private static final class Output extends OutputStream {
        private final OutputStream file;

        Output(OutputStream file) {
            this.file = file;
        }

        @Override
        public void write(int value) throws IOException {
            file.write(value);
        }

        @Override
        public void write(byte[] bytes, int start, int count) throws IOException {
            file.write(bytes, start, count);
        }
    }
}
