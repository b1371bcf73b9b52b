package judge.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields in which a class of nodes keeps its value and its links. It makes nodes from the table
 * in which they travel, and writes the table of an answer's nodes. docs/drivers.md describes a
 * table.
 */
final class NodeShape {
    private final String name;
    private final Class<?> type;
    private final Field value;
    private final Field[] links;
    private Maker maker;

    private NodeShape(String name, Class<?> type, Field value, Field[] links) {
        this.name = name;
        this.type = type;
        this.value = value;
        this.links = links;
    }

    /** Returns the first of the plan's shapes whose fields the class has, or null. */
    static NodeShape of(Class<?> type, Map<String, List<?>> shapes) {
        Field value = field(type, "val", "value", "data");
        for (Map.Entry<String, List<?>> shape : shapes.entrySet()) {
            Field[] links = new Field[shape.getValue().size()];
            boolean fits = value != null;
            for (int i = 0; i < links.length && fits; i++) {
                links[i] = field(type, (String)shape.getValue().get(i));
                fits = links[i] != null && links[i].getType().isAssignableFrom(type);
            }
            if (fits) {
                return new NodeShape(shape.getKey(), type, value, links);
            }
        }
        return null;
    }

    private static Field field(Class<?> type, String... names) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (String name : names) {
                for (Field field : owner.getDeclaredFields()) {
                    if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers()) &&
                        field.trySetAccessible()) {
                        return field;
                    }
                }
            }
        }
        return null;
    }

    /** Makes the nodes of the next table, and returns the root. */
    Object decode(Reader in, Decoder values) throws ReflectiveOperationException {
        in.openTable();
        List<Object> nodes = new ArrayList<>();
        Object root = numbered(nodes, in.link());
        for (int number = 1; !in.take(']'); number++) {
            fill(numbered(nodes, number), in, values, nodes);
        }
        return root;
    }

    private void fill(Object node, Reader in, Decoder values, List<Object> nodes)
        throws ReflectiveOperationException {
        if (value.getType() == int.class) {
            value.setInt(node, (int)in.integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
        } else {
            value.set(node, values.decode(value.getGenericType()));
        }
        for (Field link : links) {
            link.set(node, numbered(nodes, in.link()));
        }
    }

    /** Returns the node with that number, and makes it if it is not there yet. */
    private Object numbered(List<Object> nodes, int number) throws ReflectiveOperationException {
        while (nodes.size() < number) {
            maker = maker != null ? maker : new Maker(type);
            nodes.add(maker.make());
        }
        return number == 0 ? null : nodes.get(number - 1);
    }

    /** Writes the table of all the nodes that `root` leads to. `depth` is that of their values. */
    void encode(Object root, StringBuilder out, Encoder values, int depth)
        throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        Map<Object, Integer> numbers = new IdentityHashMap<>();
        addLink(root, out.append("[\"\\u0000").append(name).append('"'), nodes, numbers);
        for (int i = 0; i < nodes.size(); i++) {
            Object node = nodes.get(i);
            addValue(node, out.append(','), values, depth);
            for (Field link : links) {
                addLink(link.get(node), out, nodes, numbers);
            }
        }
        out.append(']');
    }

    private void addValue(Object node, StringBuilder out, Encoder values, int depth)
        throws ReflectiveOperationException {
        if (value.getType() == int.class) {
            out.append(value.getInt(node));
        } else {
            values.add(value.get(node), depth);
        }
    }

    /** A node that is met for the first time gets the next number. */
    private static void addLink(Object node, StringBuilder out, List<Object> nodes,
                                Map<Object, Integer> numbers) {
        out.append(',');
        if (node == null) {
            out.append('0');
            return;
        }
        Integer known = numbers.put(node, nodes.size() + 1);
        if (known == null) {
            nodes.add(node);
            out.append('1');
        } else {
            numbers.put(node, known);
            out.append(-known);
        }
    }
}
