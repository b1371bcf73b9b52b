package judge.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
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
    /** The node that the last link of 1 in the open table stood for. */
    private int newest;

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

    /** Makes the nodes of the next table, or array in level order, and returns the root. */
    Object decode(Reader in, Decoder values) throws ReflectiveOperationException {
        in.expect('[');
        return in.peek() == '"' ? decodeTable(in, values) : decodeLevelOrder(in, values);
    }

    private Object decodeTable(Reader in, Decoder values) throws ReflectiveOperationException {
        in.string();
        List<Object> nodes = new ArrayList<>();
        newest = 0;
        Object root = readLink(in, nodes);
        for (int i = 0; !in.take(']'); i++) {
            readNode(nodes.get(i), in, values, nodes);
        }
        return root;
    }

    private void readNode(Object node, Reader in, Decoder values, List<Object> nodes)
        throws ReflectiveOperationException {
        readValue(node, in, values);
        for (Field link : links) {
            link.set(node, readLink(in, nodes));
        }
    }

    private Object readLink(Reader in, List<Object> nodes) throws ReflectiveOperationException {
        int link = in.link();
        int number = link > 0 ? ++newest : -link;
        while (nodes.size() < number) {
            addNode(nodes);
        }
        return number == 0 ? null : nodes.get(number - 1);
    }

    private Object decodeLevelOrder(Reader in, Decoder values) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        // Each item after the root fills the next link.
        for (int place = -1; !in.take(']'); place++) {
            if (in.takeNull()) {
                continue;
            }
            if (place >= nodes.size() * links.length) {
                throw new IllegalArgumentException();
            }
            Object node = addNode(nodes);
            readValue(node, in, values);
            if (place >= 0) {
                links[place % links.length].set(nodes.get(place / links.length), node);
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private Object addNode(List<Object> nodes) throws ReflectiveOperationException {
        maker = maker != null ? maker : new Maker(type);
        Object node = maker.make();
        nodes.add(node);
        return node;
    }

    private void readValue(Object node, Reader in, Decoder values)
        throws ReflectiveOperationException {
        if (value.getType() == int.class) {
            value.setInt(node, in.int32());
        } else {
            value.set(node, values.decode(value.getGenericType()));
        }
    }

    /** Writes the table of all the nodes that `root` leads to. `depth` is that of their values. */
    void encode(Object root, StringBuilder out, Encoder values, int depth)
        throws ReflectiveOperationException {
        out.append("[\"\\u0000").append(name).append('"');
        if (links.length == 1) {
            addChain(root, out, values, depth);
        } else {
            addGraph(root, out, values, depth);
        }
        out.append(']');
    }

    /**
     * Nodes with one link can meet again only in a cycle, so they need no map. A cycle comes back
     * to the marked node, which moves on whenever the count doubles (Brent's method).
     */
    private void addChain(Object root, StringBuilder out, Encoder values, int depth)
        throws ReflectiveOperationException {
        Object node = root;
        Object marked = null;
        int markedNumber = 0;
        for (int number = 1; node != null && node != marked; number++) {
            addValue(node, out.append(",1,"), values, depth);
            if (number >= 2 * markedNumber) {
                marked = node;
                markedNumber = number;
            }
            node = links[0].get(node);
        }
        out.append(',').append(node == null ? 0 : -markedNumber);
    }

    private void addGraph(Object root, StringBuilder out, Encoder values, int depth)
        throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        Map<Object, Integer> numbers = new IdentityHashMap<>();
        addLink(root, out, nodes, numbers);
        for (int i = 0; i < nodes.size(); i++) {
            Object node = nodes.get(i);
            addValue(node, out.append(','), values, depth);
            for (Field link : links) {
                addLink(link.get(node), out, nodes, numbers);
            }
        }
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
