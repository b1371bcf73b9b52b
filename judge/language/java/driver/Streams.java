package judge.driver;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The standard streams of one case in a shared JVM. Closing one leaves its descriptor open for the
 * next case. The buffered stream or the PrintStream around it refuses any later use, as usual.
 */
final class Streams {
    static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);

    private Streams() {
    }

    static final class Input extends FilterInputStream {
        Input() {
            super(IN);
        }

        @Override
        public void close() {
        }
    }

    static final class Output extends OutputStream {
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
