package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import javafx.util.Pair;

/** Reads each argument as the type that reflection shows the solver to declare. */
final class Decoder {
    /** An interface is served by the first of these that implements it. */
    private static final List<Class<?>> CONTAINERS =
        List.of(ArrayList.class, LinkedList.class, LinkedHashSet.class, TreeSet.class,
                LinkedHashMap.class, TreeMap.class);

    /** It is null unless nodes are tracked. */
    final GivenNodes given;
    private final List<Plan.Shape> planShapes;
    private final String nestedClass;
    private final Map<Class<?>, NodeShape> shapes = new HashMap<>();
    private final Reader in;

    Decoder(List<Plan.Shape> planShapes, GivenNodes given, byte[] json) {
        this.planShapes = planShapes;
        this.given = given;
        nestedClass = NestedLists.className(planShapes);
        in = new Reader(json);
    }

    /** Reads a count, or the index of an entry. */
    int index() {
        return in.int32();
    }

    Object argument(String name, Type type) throws ReflectiveOperationException {
        try {
            return decode(type);
        } catch (IllegalArgumentException | ArithmeticException misfit) {
            String spelling = type.getTypeName().replaceAll("(\\w+[.$])+", "");
            throw Refusal.ofArgument("the argument " + name + " is declared as " + spelling +
                                     ", which cannot hold " + in.lastValue());
        }
    }

    Object decode(Type type) throws ReflectiveOperationException {
        Class<?> raw = erase(type);
        if (raw == Optional.class) {
            return Optional.ofNullable(decode(typeArgument(type, 0)));
        }
        if (!raw.isPrimitive() && in.takeNull()) {
            return null;
        }
        if (nestedClass != null && raw.getSimpleName().equals(nestedClass)) {
            return NestedLists.decode(raw, in);
        }
        if (in.peek() == '{') {
            return map(type, raw == Object.class ? Map.class : raw);
        }
        if (in.peek() == '[') {
            return sequence(type, raw == Object.class ? List.class : raw);
        }
        boolean isOpen = raw == Object.class || raw == Number.class || raw == Comparable.class;
        return isOpen ? checked(raw, anyScalar()) : scalar(raw);
    }

    /** An integer gets the narrowest of Integer, Long and BigInteger. */
    private Object anyScalar() {
        if (in.peek() == '"') {
            return in.string();
        }
        if (in.peek() == 't' || in.peek() == 'f') {
            return in.bool();
        }
        String word = in.word();
        if (word.contains(".") || word.contains("e") || word.contains("E")) {
            return Double.valueOf(word);
        }
        BigInteger value = new BigInteger(word);
        if (value.bitLength() < Integer.SIZE) {
            return value.intValue();
        }
        return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
    }

    private static Object checked(Class<?> raw, Object value) {
        if (!raw.isInstance(value)) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static Class<?> erase(Type type) {
        if (type instanceof Class) {
            return (Class<?>)type;
        }
        if (type instanceof ParameterizedType) {
            return erase(((ParameterizedType)type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            Class<?> item = erase(((GenericArrayType)type).getGenericComponentType());
            return Array.newInstance(item, 0).getClass();
        }
        return erase(((TypeVariable<?>)type).getBounds()[0]);
    }

    private static Type typeArgument(Type type, int index) {
        if (!(type instanceof ParameterizedType)) {
            return Object.class;
        }
        Type argument = ((ParameterizedType)type).getActualTypeArguments()[index];
        return argument instanceof WildcardType ? ((WildcardType)argument).getUpperBounds()[0]
                                                : argument;
    }

    private Object scalar(Class<?> raw) {
        if (raw == int.class || raw == Integer.class) {
            return in.int32();
        } else if (raw == long.class || raw == Long.class) {
            return in.integer(Long.MIN_VALUE, Long.MAX_VALUE);
        } else if (raw == short.class || raw == Short.class) {
            return (short)in.integer(Short.MIN_VALUE, Short.MAX_VALUE);
        } else if (raw == byte.class || raw == Byte.class) {
            return (byte)in.integer(Byte.MIN_VALUE, Byte.MAX_VALUE);
        } else if (raw == double.class || raw == Double.class) {
            return Double.valueOf(in.word());
        } else if (raw == float.class || raw == Float.class) {
            return Float.valueOf(in.word());
        } else if (raw == boolean.class || raw == Boolean.class) {
            return in.bool();
        } else if (raw == BigInteger.class) {
            return new BigDecimal(in.word()).toBigIntegerExact();
        } else if (raw == BigDecimal.class) {
            return new BigDecimal(in.word());
        }
        return text(raw, in.string());
    }

    private static Object text(Class<?> raw, String text) {
        if ((raw == char.class || raw == Character.class) && text.length() == 1) {
            return text.charAt(0);
        } else if (raw == char[].class) {
            return text.toCharArray();
        } else if (raw == StringBuilder.class) {
            return new StringBuilder(text);
        } else if (raw == StringBuffer.class) {
            return new StringBuffer(text);
        }
        return checked(raw, text);
    }

    private Object sequence(Type type, Class<?> raw) throws ReflectiveOperationException {
        if (raw.isArray()) {
            boolean isGeneric = type instanceof GenericArrayType;
            return array(isGeneric ? ((GenericArrayType)type).getGenericComponentType()
                                   : raw.getComponentType());
        }
        if (raw == Iterable.class || Collection.class.isAssignableFrom(raw)) {
            return collection(raw, typeArgument(type, 0));
        }
        if (raw == Pair.class || raw == Map.Entry.class) {
            List<Object> items = tuple(type, 2);
            return raw == Pair.class ? new Pair<>(items.get(0), items.get(1))
                                     : new AbstractMap.SimpleEntry<>(items.get(0), items.get(1));
        }
        if (Kotlin.tupleSize(raw) > 0) {
            return raw.getConstructors()[0].newInstance(
                tuple(type, Kotlin.tupleSize(raw)).toArray());
        }
        if (!shapes.containsKey(raw)) {
            shapes.put(raw, NodeShape.of(raw, planShapes));
        }
        if (shapes.get(raw) == null) {
            throw new IllegalArgumentException();
        }
        return shapes.get(raw).decode(in, this);
    }

    private Object array(Type item) throws ReflectiveOperationException {
        in.expect('[');
        int count = in.countItems();
        Object array = Array.newInstance(erase(item), count);
        for (int i = 0; i < count; i++) {
            // Array.set is a native call, too slow for the commonest large inputs.
            if (array instanceof int[]) {
                ((int[])array)[i] = in.int32();
            } else if (array instanceof Object[]) {
                ((Object[])array)[i] = decode(item);
            } else {
                Array.set(array, i, decode(item));
            }
        }
        in.expect(']');
        return array;
    }

    @SuppressWarnings("unchecked")
    private static <T> T newContainer(Class<?> raw) throws ReflectiveOperationException {
        for (Class<?> known : CONTAINERS) {
            if (raw.isAssignableFrom(known)) {
                return (T)known.getConstructor().newInstance();
            }
        }
        return (T)raw.getConstructor().newInstance();
    }

    private Object collection(Class<?> raw, Type item) throws ReflectiveOperationException {
        Collection<Object> items = raw == List.class ? new ArrayList<>() : newContainer(raw);
        in.expect('[');
        while (!in.take(']')) {
            items.add(decode(item));
        }
        return items;
    }

    private List<Object> tuple(Type type, int size) throws ReflectiveOperationException {
        in.expect('[');
        if (in.countItems() != size) {
            throw new IllegalArgumentException();
        }
        List<Object> items = new ArrayList<>();
        while (!in.take(']')) {
            items.add(decode(typeArgument(type, items.size())));
        }
        return items;
    }

    private Object map(Type type, Class<?> raw) throws ReflectiveOperationException {
        if (!Map.class.isAssignableFrom(raw)) {
            throw new IllegalArgumentException();
        }
        Map<Object, Object> members = newContainer(raw);
        in.expect('{');
        while (!in.take('}')) {
            members.put(key(erase(typeArgument(type, 0))), decode(typeArgument(type, 1)));
        }
        return members;
    }

    /** JSON spells every key as a string, numbers too. */
    private Object key(Class<?> raw) {
        String text = in.string();
        if (raw == Integer.class) {
            return Integer.valueOf(text);
        }
        return raw == Long.class ? Long.valueOf(text) : text(raw, text);
    }
}
