package judge.driver;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

/** One of the descriptors of the driver protocol. */
final class Channel {
    static final Channel INPUT = new Channel(0);
    static final Channel REPLY = new Channel(3);
    private static final Channel LAUNCHER = new Channel(4);

    private final FileInputStream in;
    private final FileOutputStream out;

    /** Java cannot open a descriptor by number, so the jar's manifest opens a private field. */
    private Channel(int number) {
        FileDescriptor descriptor = new FileDescriptor();
        try {
            Field field = FileDescriptor.class.getDeclaredField("fd");
            field.setAccessible(true);
            field.setInt(descriptor, number);
        } catch (ReflectiveOperationException cause) {
            throw new IllegalStateException(cause);
        }
        in = new FileInputStream(descriptor);
        out = new FileOutputStream(descriptor);
    }

    /** Reports to the launcher, and returns whether it has more work. */
    static boolean awaitOrder(String report) throws IOException {
        LAUNCHER.send(report);
        return LAUNCHER.in.read() >= 0;
    }

    /** Reads the rest of a file. It cannot read a pipe, whose size is unknown. */
    byte[] readAll() throws IOException {
        byte[] bytes = new byte[in.available()];
        // Each read passes through a native buffer of its own size.
        for (int at = 0, got = 0; at < bytes.length && got >= 0; at += got) {
            got = in.read(bytes, at, Math.min(bytes.length - at, 1 << 16));
        }
        return bytes;
    }

    void send(String text) {
        send(text.getBytes(StandardCharsets.UTF_8));
    }

    void send(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
