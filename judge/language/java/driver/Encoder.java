package judge.driver;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.util.Pair;

/** Writes answers as JSON, by the classes that they turn out to have. */
final class Encoder {
    /** A value that holds itself is nested without end, so only deeper values are checked. */
    private static final int UNWATCHED_DEPTH = 32;

    /** It is null unless nodes are tracked. */
    final GivenNodes given;
    private final StringBuilder out = new StringBuilder();
    private final Map<Class<?>, NodeShape> shapes = new HashMap<>();
    private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Plan plan;
    private final String nestedClass;
    private int nodeDepth;

    Encoder(Plan plan, GivenNodes given) {
        this.plan = plan;
        this.given = given;
        nestedClass = NestedLists.className(plan.shapes);
    }

    /** Returns a line of the reply. Under `nodeDepth` arrays, a null stands for no nodes. */
    String line(Object value, int nodeDepth) throws ReflectiveOperationException {
        this.nodeDepth = nodeDepth;
        out.setLength(0);
        out.append('=');
        add(value, 0);
        return out.append('\n').toString();
    }

    void add(Object value, int depth) throws ReflectiveOperationException {
        if (value == null) {
            out.append(depth == nodeDepth ? "[]" : "null");
        } else if (value instanceof Boolean || isLibraryNumber(value)) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            addString(value.toString());
        } else if (value instanceof Optional) {
            add(((Optional<?>)value).orElse(null), depth);
        } else if (nestedClass != null && value.getClass().getSimpleName().equals(nestedClass)) {
            add(NestedLists.content(value), depth);
        } else if (depth < UNWATCHED_DEPTH) {
            addContainer(value, depth + 1);
        } else if (ancestors.add(value)) {
            addContainer(value, depth + 1);
            ancestors.remove(value);
        } else {
            throw Refusal.ofAnswer("the answer has a cycle: it contains itself");
        }
    }

    /** The text of a solver's own Number could be anything. */
    private static boolean isLibraryNumber(Object value) {
        return value instanceof Number && value.getClass().getClassLoader() == null;
    }

    private void addContainer(Object value, int depth) throws ReflectiveOperationException {
        if (value.getClass().isArray()) {
            addArray(value, depth);
        } else if (value instanceof Set && System.getenv("JUDGE_REFUSE_SETS") != null) {
            throw Refusal.ofAnswer("the answer has a set where an array is wanted: use a List");
        } else if (value instanceof Iterable) {
            addItems((Iterable<?>)value, depth);
        } else if (value instanceof Map) {
            addMap((Map<?, ?>)value, depth);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>)value;
            addItems(Arrays.asList(entry.getKey(), entry.getValue()), depth);
        } else if (value instanceof Pair) {
            Pair<?, ?> pair = (Pair<?, ?>)value;
            addItems(Arrays.asList(pair.getKey(), pair.getValue()), depth);
        } else if (Kotlin.tupleSize(value.getClass()) > 0) {
            addItems(Kotlin.tupleItems(value), depth);
        } else {
            shapeOf(value.getClass()).encode(value, out, this, Math.max(depth, nodeDepth + 1));
        }
    }

    private NodeShape shapeOf(Class<?> type) {
        NodeShape shape =
            shapes.containsKey(type) ? shapes.get(type) : NodeShape.of(type, plan.shapes);
        if (shape == null) {
            throw Refusal.ofAnswer("an object of class " + type.getName() + " is no JSON value");
        }
        shapes.put(type, shape);
        return shape;
    }

    private void addArray(Object array, int depth) throws ReflectiveOperationException {
        out.append('[');
        for (int i = 0, count = Array.getLength(array); i < count; i++) {
            if (array instanceof int[]) {
                out.append(((int[])array)[i]);
            } else {
                add(array instanceof Object[] ? ((Object[])array)[i] : Array.get(array, i), depth);
            }
            out.append(',');
        }
        close(']');
    }

    private void addItems(Iterable<?> items, int depth) throws ReflectiveOperationException {
        out.append('[');
        for (Object item : items) {
            add(item, depth);
            out.append(',');
        }
        close(']');
    }

    private void addMap(Map<?, ?> members, int depth) throws ReflectiveOperationException {
        out.append('{');
        for (Map.Entry<?, ?> member : members.entrySet()) {
            addString(String.valueOf(member.getKey()));
            out.append(':');
            add(member.getValue(), depth);
            out.append(',');
        }
        close('}');
    }

    /** The bracket takes the place of the last item's comma. */
    private void close(char bracket) {
        if (out.charAt(out.length() - 1) == ',') {
            out.setLength(out.length() - 1);
        }
        out.append(bracket);
    }

    /** Half a surrogate pair has no UTF-8, so it is escaped. */
    private void addString(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '"' || next == '\\') {
                out.append('\\').append(next);
            } else if (next == '\n') {
                out.append("\\n");
            } else if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                out.append(next).append(text.charAt(++i));
            } else if (next < ' ' || Character.isSurrogate(next)) {
                out.append("\\u").append(Integer.toHexString(0x10000 + next), 1, 5);
            } else {
                out.append(next);
            }
        }
        out.append('"');
    }
}
