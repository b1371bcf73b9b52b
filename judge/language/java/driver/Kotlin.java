package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the driver must know of the classes that Kotlin's compiler makes. */
final class Kotlin {
    /** The name of an internal method ends with that of its module. */
    static final String INTERNAL_SUFFIX = "$judge";

    private static final List<String> TUPLE_GETTERS = List.of("getFirst", "getSecond", "getThird");

    private Kotlin() {
    }

    /** Whether a type that is written so in Kotlin is that class in the JVM. */
    static boolean spells(String spelling, Class<?> type) {
        int open = spelling.indexOf('<');
        String name = open < 0 ? spelling.replace("?", "") : spelling.substring(0, open);
        name = name.substring(name.lastIndexOf('.') + 1).replace("Mutable", "");
        Class<?> item = type.getComponentType();
        if (item == null) {
            String own = type.getSimpleName();
            return name.equalsIgnoreCase(own) || name.equals("Int") && type == Integer.class ||
                name.equals("Char") && type == Character.class;
        }
        if (item.isPrimitive()) {
            return name.equalsIgnoreCase(item.getName() + "Array");
        }
        return name.equals("Array") &&
            spells(spelling.substring(open + 1, spelling.lastIndexOf('>')), item);
    }

    /** Returns 2 for Pair, 3 for Triple, and 0 for any other class. */
    static int tupleSize(Class<?> type) {
        return type.getName().equals("kotlin.Pair") ? 2
        : type.getName().equals("kotlin.Triple")    ? 3
                                                    : 0;
    }

    static List<Object> tupleItems(Object tuple) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        for (String getter : TUPLE_GETTERS.subList(0, tupleSize(tuple.getClass()))) {
            items.add(tuple.getClass().getMethod(getter).invoke(tuple));
        }
        return items;
    }

    /**
     * Returns the code that fills in the callee's default arguments, or null if it has none. That
     * takes any receiver, all the parameters, a mask of those that are left out, and a null.
     */
    static Executable defaultsOf(Executable callee) {
        Class<?> owner = callee.getDeclaringClass();
        List<Class<?>> types = new ArrayList<>(Arrays.asList(callee.getParameterTypes()));
        if (hasReceiver(callee)) {
            types.add(0, owner);
        }
        types.add(int.class);
        boolean isMethod = callee instanceof Method;
        for (Executable other :
             isMethod ? owner.getDeclaredMethods() : owner.getDeclaredConstructors()) {
            List<Class<?>> own = Arrays.asList(other.getParameterTypes());
            if (other.isSynthetic() && own.size() == types.size() + 1 &&
                own.subList(0, types.size()).equals(types) &&
                (!isMethod || other.getName().equals(callee.getName() + "$default"))) {
                return other;
            }
        }
        return null;
    }

    private static boolean hasReceiver(Executable callee) {
        return callee instanceof Method && !Modifier.isStatic(callee.getModifiers());
    }

    /** Calls a method or a constructor with fewer arguments than it has parameters. */
    static Object callWithDefaults(Executable callee, Object target, Object[] given)
        throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>(Arrays.asList(given));
        Class<?>[] types = callee.getParameterTypes();
        for (int i = given.length; i < types.length; i++) {
            arguments.add(Array.get(Array.newInstance(types[i], 1), 0));
        }
        if (hasReceiver(callee)) {
            arguments.add(0, target);
        }
        arguments.add(-1 << given.length);
        arguments.add(null);
        Executable filler = defaultsOf(callee);
        filler.setAccessible(true);
        return filler instanceof Method ? ((Method)filler).invoke(null, arguments.toArray())
                                        : ((Constructor<?>)filler).newInstance(arguments.toArray());
    }

    /** Whether the frame only leads to another: the `main` that takes arguments, for one. */
    static boolean isGenerated(StackTraceElement frame) {
        return String.valueOf(frame.getFileName()).endsWith(".kt") && frame.getLineNumber() < 0;
    }

    /** The class that holds the solver's own top-level functions is not a name that it knows. */
    static String withoutFileClass(String method) {
        return method.replaceFirst("Judge_solverKt[.$]", "");
    }

    /**
     * The code of an inline function gets line numbers past the end of the file. A table in the
     * class file leads from them to the line of the call, in rows of LINE#FILE:FIRST,COUNT.
     */
    static int sourceLine(byte[] classFile, int line) {
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        int table = text.indexOf("*S KotlinDebug\n");
        Matcher row = Pattern.compile("\n(\\d+)#\\d+:(\\d+)(?:,(\\d+))?(?=\n)").matcher(text);
        for (int at = table; table >= 0 && row.find(at); at = row.end()) {
            int first = Integer.parseInt(row.group(2));
            int count = row.group(3) == null ? 1 : Integer.parseInt(row.group(3));
            if (line >= first && line < first + count) {
                return Integer.parseInt(row.group(1));
            }
        }
        return line;
    }
}
