package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;

/** Makes blank objects of a solver's class, whatever constructors it has. */
final class Maker {
    private Constructor<?> constructor;
    private final Object[] arguments;

    /** The shortest constructor is called with zeros and nulls. */
    Maker(Class<?> type) throws ReflectiveOperationException {
        for (Constructor<?> other : type.getDeclaredConstructors()) {
            if (constructor == null || cost(other) < cost(constructor)) {
                constructor = other;
            }
        }
        if (constructor == null || Modifier.isAbstract(type.getModifiers())) {
            throw Refusal.ofSource(type.getName() + " is abstract, so no object can be made of it");
        }
        constructor.setAccessible(true);
        Class<?>[] types = constructor.getParameterTypes();
        arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = Array.get(Array.newInstance(types[i], 1), 0);
        }
        if (isInner(type)) {
            arguments[0] = new Maker(type.getEnclosingClass()).make();
        }
    }

    /** An object parameter costs more, since the constructor may read it and fail on null. */
    private static int cost(Constructor<?> constructor) {
        int cost = 0;
        for (Class<?> type : constructor.getParameterTypes()) {
            cost += type.isPrimitive() ? 2 : 3;
        }
        return cost;
    }

    /** Whether its constructors take an object of the class around it first. */
    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    Object make() throws ReflectiveOperationException {
        return constructor.newInstance(arguments);
    }
}
