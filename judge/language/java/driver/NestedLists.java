package judge.driver;

import java.lang.reflect.Method;
import java.util.List;

/** Makes and reads nested lists of integers, through the methods that the sites give them. */
final class NestedLists {
    private NestedLists() {
    }

    /** Returns the name of the plan's class of nested lists, or null if it has none. */
    static String className(List<Plan.Shape> shapes) {
        for (Plan.Shape shape : shapes) {
            if (shape.isNested) {
                return shape.className;
            }
        }
        return null;
    }

    static Object decode(Class<?> type, Reader in) throws ReflectiveOperationException {
        return decode(new Maker(type), method(type, "setInteger", int.class),
                      method(type, "add", type), in);
    }

    private static Object decode(Maker maker, Method setInteger, Method add, Reader in)
        throws ReflectiveOperationException {
        Object nested = maker.make();
        if (!in.take('[')) {
            setInteger.invoke(nested, in.int32());
            return nested;
        }
        while (!in.take(']')) {
            add.invoke(nested, decode(maker, setInteger, add, in));
        }
        return nested;
    }

    /** Returns the integer or the list that it holds. */
    static Object content(Object nested) throws ReflectiveOperationException {
        boolean isInteger = (Boolean)method(nested.getClass(), "isInteger").invoke(nested);
        return method(nested.getClass(), isInteger ? "getInteger" : "getList").invoke(nested);
    }

    private static Method method(Class<?> type, String name, Class<?>... parameters) {
        try {
            Method method = type.getMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException missing) {
            throw Refusal.ofSource(type.getSimpleName() + " has no public method " + name +
                                   "; remove that class to get the one that the sites supply");
        }
    }
}
