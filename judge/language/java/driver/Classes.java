package judge.driver;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.TreeMap;

/** The solver's class files, read once, and defined anew by each loader. */
final class Classes {
    private static final String EXTENSION = ".class";

    private final Map<String, byte[]> files = new TreeMap<>();
    private final ClassLoader outer = outerLoader();
    private final String packagePrefix;

    Classes(File folder, String packageName) throws IOException {
        packagePrefix = packageName.isEmpty() ? "" : packageName + ".";
        read(folder, "");
    }

    private void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                read(file, name + ".");
            } else if (name.endsWith(EXTENSION)) {
                try (InputStream in = new FileInputStream(file)) {
                    files.put(name.substring(0, name.length() - EXTENSION.length()),
                              in.readAllBytes());
                }
            }
        }
    }

    boolean contains(String binaryName) {
        return files.containsKey(binaryName);
    }

    /** Returns the line of the solver's source that one of its frames is at. */
    int sourceLine(StackTraceElement frame) {
        int line = frame.getLineNumber();
        boolean isKotlin = String.valueOf(frame.getFileName()).endsWith(".kt");
        return isKotlin ? Kotlin.sourceLine(files.get(frame.getClassName()), line) : line;
    }

    /** Returns the binary name of the solver's top-level class, or else of a nested one. */
    String find(String name) {
        if (contains(packagePrefix + name)) {
            return packagePrefix + name;
        }
        for (String known : files.keySet()) {
            if (known.endsWith("$" + name)) {
                return known;
            }
        }
        throw Refusal.ofSource("the file has no class " + name);
    }

    /** Each loader defines the classes anew, so their static fields start afresh. */
    ClassLoader newLoader() {
        return new Loader();
    }

    /**
     * Returns the loader of all that is not the solver's own: the JDK, the driver, the libraries.
     */
    private static ClassLoader outerLoader() throws IOException {
        String libraries = System.getProperty("judge.libraries");
        if (libraries == null) {
            return ClassLoader.getSystemClassLoader();
        }
        String[] paths = libraries.split(File.pathSeparator);
        URL[] urls = new URL[paths.length];
        for (int i = 0; i < paths.length; i++) {
            urls[i] = new File(paths[i]).toURI().toURL();
        }
        return new URLClassLoader(urls);
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(outer);
        }

        /** The solver's own classes come first, whatever they are called. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolves)
            throws ClassNotFoundException {
            byte[] file = files.get(name);
            if (file == null) {
                return getParent().loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        }
    }
}
