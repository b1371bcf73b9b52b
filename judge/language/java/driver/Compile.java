package judge.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * This is javac as a host, with which public classes may have any names. Each request is
 * {@code FILE... -- OPTION...}, with a NUL after each word. It runs none of the code that it reads.
 */
final class Compile extends SimpleJavaFileObject {
    private final String file;

    private Compile(String file) {
        super(Paths.get(file).toUri(), JavaFileObject.Kind.SOURCE);
        this.file = file;
    }

    @Override
    public String getName() {
        return file;
    }

    @Override
    public boolean isNameCompatible(String className, JavaFileObject.Kind wanted) {
        return !className.endsWith("-info");
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) throws IOException {
        return new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8);
    }

    /** Each task has a context of its own, so no class of one build is known to the next. */
    private static boolean compile(JavaCompiler compiler, List<String> words) {
        int end = words.indexOf("--");
        List<Compile> files = new ArrayList<>();
        for (String name : words.subList(0, end)) {
            files.add(new Compile(name));
        }
        List<String> options = words.subList(end + 1, words.size());
        try {
            return compiler.getTask(null, null, null, options, null, files).call();
        } catch (IllegalArgumentException badOption) {
            System.err.println(badOption.getMessage());
            return false;
        }
    }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        for (String report = "ready\n"; Channel.awaitOrder(report); report = "done\n") {
            String request = new String(Channel.INPUT.readAll(), StandardCharsets.UTF_8);
            if (!compile(compiler, Arrays.asList(request.split("\0")))) {
                Channel.REPLY.send("!");
            }
        }
    }
}
