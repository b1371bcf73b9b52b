package judge.driver;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The plan file, which says what to call. */
final class Plan {
    final String kind;
    final String className;
    final List<?> sentBack;
    final boolean tracksNodes;
    final List<Shape> shapes = new ArrayList<>();
    final List<Entry> entries = new ArrayList<>();

    Plan(File file) throws IOException, ReflectiveOperationException {
        Map<?, ?> plan;
        try (InputStream in = new FileInputStream(file)) {
            plan = (Map<?, ?>)new Decoder(shapes, null, in.readAllBytes()).decode(Object.class);
        }
        kind = (String)plan.get("kind");
        className = (String)plan.get("class");
        sentBack = (List<?>)plan.get("sent_back");
        tracksNodes = (Boolean)plan.get("tracks_nodes");
        for (Object shape : (List<?>)plan.get("shapes")) {
            shapes.add(new Shape((Map<?, ?>)shape));
        }
        for (Object entry : (List<?>)plan.get("entries")) {
            entries.add(new Entry((Map<?, ?>)entry));
        }
    }

    /** Whether a type of a signature is a shape whose nodes travel in tables. */
    private boolean isLinked(String base) {
        for (Shape shape : shapes) {
            if (shape.name.equals(base)) {
                return !shape.isNested;
            }
        }
        return false;
    }

    /** A kind of node. */
    static final class Shape {
        final String name;
        final String className;
        final List<?> links;
        final boolean hasLinkList;
        final boolean isNested;

        Shape(Map<?, ?> shape) {
            name = (String)shape.get("name");
            className = (String)shape.get("class");
            links = (List<?>)shape.get("links");
            hasLinkList = (Boolean)shape.get("has_link_list");
            isNested = (Boolean)shape.get("is_nested");
        }

        boolean isClassOf(Class<?> type) {
            return type.getSimpleName().equals(className);
        }
    }

    /** A parameter or a result. */
    final class Slot {
        final String name;
        /** The levels of arrays around its nodes, or -1 if it has none. */
        final int nodeDepth;
        /** The solver's type as Class.getSimpleName would give it. */
        final String simpleType;
        final String spelling;

        Slot(Map<?, ?> slot) {
            name = (String)slot.get("name");
            nodeDepth = isLinked((String)slot.get("base")) ? (Integer)slot.get("depth") : -1;
            spelling = (String)slot.get("spelling");
            simpleType = erase(spelling);
        }

        private String erase(String spelling) {
            String type = spelling.replace(" ", "").replace("...", "[]");
            if (type.contains("<")) {
                type = type.substring(0, type.indexOf('<')) +
                       type.substring(type.lastIndexOf('>') + 1);
            }
            return type.substring(type.lastIndexOf('.') + 1);
        }
    }

    /** A method or a constructor. */
    final class Entry {
        final String name;
        final String owner;
        final List<Slot> parameters = new ArrayList<>();
        final Slot result;

        Entry(Map<?, ?> entry) {
            name = (String)entry.get("name");
            owner = (String)entry.get("owner");
            for (Object parameter : (List<?>)entry.get("parameters")) {
                parameters.add(new Slot((Map<?, ?>)parameter));
            }
            result = new Slot((Map<?, ?>)entry.get("result"));
        }

        /** Chooses the overload that it means. `hidden` parameters precede the written ones. */
        <T extends Executable> T choose(List<T> overloads, int hidden) {
            T best = null;
            for (T overload : overloads) {
                int spare = overload.getParameterCount() - hidden - parameters.size();
                boolean fits = !overload.isSynthetic() &&
                               (spare == 0 || spare > 0 && Kotlin.defaultsOf(overload) != null);
                if (fits && (best == null || likeness(overload, hidden) > likeness(best, hidden))) {
                    best = overload;
                }
            }
            if (best == null) {
                throw Refusal.ofSource(name + " cannot be called with " + parameters.size() +
                                       " arguments");
            }
            best.setAccessible(true);
            return best;
        }

        /** Where the types are as alike, the overload that needs no defaults is the likelier. */
        private int likeness(Executable overload, int hidden) {
            Class<?>[] types = overload.getParameterTypes();
            int same = types.length == hidden + parameters.size() ? 1 : 0;
            for (int i = 0; i < parameters.size(); i++) {
                if (types[hidden + i].getSimpleName().equals(parameters.get(i).simpleType)) {
                    same += 3;
                } else if (Kotlin.spells(parameters.get(i).spelling, types[hidden + i])) {
                    same += 2;
                }
            }
            return same;
        }
    }
}
