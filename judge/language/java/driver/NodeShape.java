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
    private final Plan.Shape shape;
    private final Class<?> type;
    private final Field value;
    private final Field[] links;
    private Maker maker;
    /** The node that the last link of 1 in the open table stood for. */
    private int newest;

    private NodeShape(Plan.Shape shape, Class<?> type, Field value, Field[] links) {
        this.shape = shape;
        this.type = type;
        this.value = value;
        this.links = links;
    }

    /**
     * Returns a shape of the plan whose fields the class has, or null. Of several, it is the one
     * whose class has this name, or else the first.
     */
    static NodeShape of(Class<?> type, List<Plan.Shape> shapes) {
        Field value = field(type, "val", "value", "data");
        NodeShape found = null;
        for (Plan.Shape shape : shapes) {
            boolean isWanted = found == null || shape.isClassOf(type);
            Field[] links = isWanted && value != null ? findLinks(type, shape) : null;
            if (links != null) {
                found = new NodeShape(shape, type, value, links);
            }
        }
        return found;
    }

    /** Returns null unless the class has all of the shape's links. */
    private static Field[] findLinks(Class<?> type, Plan.Shape shape) {
        Class<?> linkType = shape.hasLinkList ? ArrayList.class : type;
        Field[] links = new Field[shape.links.size()];
        for (int i = 0; i < links.length; i++) {
            links[i] = field(type, (String)shape.links.get(i));
            if (links[i] == null || !links[i].getType().isAssignableFrom(linkType)) {
                return null;
            }
        }
        return links.length > 0 ? links : null;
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
        if (in.peek() == '"') {
            return decodeTable(in, values);
        }
        // The shapes that share a class's name are not spelled in level order.
        if (in.peek() != ']' && !shape.name.equals(shape.className)) {
            throw new IllegalArgumentException();
        }
        return decodeLevelOrder(in, values);
    }

    private Object decodeTable(Reader in, Decoder values) throws ReflectiveOperationException {
        in.string();
        List<Object> nodes = values.given != null ? values.given.nodes : new ArrayList<>();
        int earlier = nodes.size();
        newest = earlier;
        Object root = readLink(in, nodes);
        for (int number = earlier + 1; !in.take(']'); number++) {
            readNode(node(number, nodes), in, values, nodes);
        }
        return root;
    }

    private void readNode(Object node, Reader in, Decoder values, List<Object> nodes)
        throws ReflectiveOperationException {
        readValue(node, in, values);
        for (Field link : links) {
            link.set(node, shape.hasLinkList ? readLinkList(in, nodes) : readLink(in, nodes));
        }
    }

    private Object readLinkList(Reader in, List<Object> nodes) throws ReflectiveOperationException {
        List<Object> list = new ArrayList<>();
        in.expect('[');
        while (!in.take(']')) {
            list.add(readLink(in, nodes));
        }
        return list;
    }

    private Object readLink(Reader in, List<Object> nodes) throws ReflectiveOperationException {
        int link = in.link();
        return link == 0 ? null : node(link > 0 ? ++newest : -link, nodes);
    }

    /** A node is made when its number first comes up. */
    private Object node(int number, List<Object> nodes) throws ReflectiveOperationException {
        while (nodes.size() < number) {
            addNode(nodes);
        }
        return nodes.get(number - 1);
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
        out.append("[\"\\u0000").append(shape.name).append('"');
        if (links.length == 1 && shape.name.equals(shape.className) && values.given == null) {
            addChain(root, out, values, depth);
        } else {
            addGraph(root, out, values, depth);
        }
        out.append(']');
    }

    /**
     * The nodes of a plain list can meet again only in a cycle, so they need no map. A cycle comes
     * back to the marked node, which moves on whenever the count doubles (Brent's method).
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
        addLink(root, out.append(','), nodes, numbers);
        for (int i = 0; i < nodes.size(); i++) {
            Object node = nodes.get(i);
            if (values.given != null) {
                out.append(',').append(values.given.numberOf(node));
            }
            addValue(node, out.append(','), values, depth);
            for (Field link : links) {
                if (shape.hasLinkList) {
                    addLinkList((Iterable<?>)link.get(node), out, nodes, numbers);
                } else {
                    addLink(link.get(node), out.append(','), nodes, numbers);
                }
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

    private static void addLinkList(Iterable<?> list, StringBuilder out, List<Object> nodes,
                                    Map<Object, Integer> numbers) {
        out.append(",[");
        String separator = "";
        for (Object node : list != null ? list : List.of()) {
            addLink(node, out.append(separator), nodes, numbers);
            separator = ",";
        }
        out.append(']');
    }

    /** A node that is met for the first time gets the next number. */
    private static void addLink(Object node, StringBuilder out, List<Object> nodes,
                                Map<Object, Integer> numbers) {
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
