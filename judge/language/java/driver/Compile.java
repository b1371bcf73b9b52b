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

/** {@code Compile FILE... -- OPTION...} is javac, but public classes may have any names. */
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

    public static void main(String[] arguments) {
        List<String> words = Arrays.asList(arguments);
        int end = words.indexOf("--");
        List<Compile> files = new ArrayList<>();
        for (String name : words.subList(0, end)) {
            files.add(new Compile(name));
        }
        List<String> options = words.subList(end + 1, words.size());
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try {
            System.exit(compiler.getTask(null, null, null, options, null, files).call() ? 0 : 1);
        } catch (IllegalArgumentException badOption) {
            System.err.println(badOption.getMessage());
            System.exit(2);
        }
    }
}
