package judge.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Where a ListNode or TreeNode, whoever defined it, keeps its value and children. Both travel in
 * level order, without recursion: a list is a tree whose nodes have one child.
 */
final class NodeShape {
    private final Class<?> type;
    private final Field value;
    private final Field[] children;
    private Maker maker;

    private NodeShape(Class<?> type, Field value, Field... children) {
        this.type = type;
        this.value = value;
        this.children = children;
    }

    /** Null for a class that is no node. */
    static NodeShape of(Class<?> type) {
        Field value = field(type, "val", "value", "data");
        Field next = link(type, "next");
        Field left = link(type, "left");
        Field right = link(type, "right");
        if (value != null && left != null && right != null) {
            return new NodeShape(type, value, left, right);
        }
        return value != null && next != null ? new NodeShape(type, value, next) : null;
    }

    private static Field link(Class<?> type, String name) {
        Field field = field(type, name);
        return field != null && field.getType().isAssignableFrom(type) ? field : null;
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

    Object decode(Reader in, Decoder values) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        in.expect('[');
        // Each item after the root fills the next place for a child.
        for (int place = -1; !in.take(']'); place++) {
            if (in.takeNull()) {
                continue;
            }
            if (place >= nodes.size() * children.length) {
                throw new IllegalArgumentException();
            }
            maker = maker != null ? maker : new Maker(type);
            Object node = maker.make();
            value.set(node, values.decode(value.getGenericType()));
            if (place >= 0) {
                children[place % children.length].set(nodes.get(place / children.length), node);
            }
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** The values, with null for the gaps. */
    List<Object> levelOrder(Object root) throws IllegalAccessException {
        if (hasCycle(root)) {
            throw Refusal.ofAnswer(children.length == 1 ? "the list has a cycle"
                                                        : "the tree has a cycle");
        }
        // Each node gives way to its value once its children have joined the queue.
        List<Object> items = new ArrayList<>(List.of(root));
        int count = 0;
        for (int i = 0; i < items.size(); i++) {
            Object node = items.get(i);
            if (node == null) {
                continue;
            }
            for (Field child : children) {
                items.add(child.get(node));
            }
            items.set(i, value.get(node));
            count = i + 1;
        }
        return items.subList(0, count);
    }

    /**
     * A node counts only if it is its own ancestor, as sharing a subtree is no fault. A walk that
     * has entered a cycle repeats itself, so it is enough to watch one ancestor, chosen anew each
     * time the depth doubles (Brent's method).
     */
    private boolean hasCycle(Object root) throws IllegalAccessException {
        Deque<Visit> pending = new ArrayDeque<>();
        pending.push(new Visit(root, 1, null));
        while (!pending.isEmpty()) {
            Visit at = pending.pop();
            if (at.node == at.watched) {
                return true;
            }
            Object watched = Integer.bitCount(at.depth) == 1 ? at.node : at.watched;
            for (Field child : children) {
                Object node = child.get(at.node);
                if (node != null) {
                    pending.push(new Visit(node, at.depth + 1, watched));
                }
            }
        }
        return false;
    }

    private static final class Visit {
        final Object node;
        final int depth;
        final Object watched;

        Visit(Object node, int depth, Object watched) {
            this.node = node;
            this.depth = depth;
            this.watched = watched;
        }
    }
}
