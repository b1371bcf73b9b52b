package judge.driver;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Runs a main method, in any of the forms that the newest Java allows. */
final class Program implements Host.Task {
    private final String className;
    private final String[] arguments;

    Program(Classes classes, String mainClass, String[] arguments) throws ClassNotFoundException {
        if (mainClass.isEmpty()) {
            throw Refusal.ofSource("the problem needs a program, and the file has no main method");
        }
        this.className = classes.find(mainClass);
        this.arguments = arguments;
        findMain(classes.newLoader().loadClass(className));
    }

    private static Method findMain(Class<?> owner) {
        Method bare = null;
        for (Method method : owner.getDeclaredMethods()) {
            Class<?>[] types = method.getParameterTypes();
            if (!method.getName().equals("main")) {
                continue;
            }
            if (types.length == 1 && types[0] == String[].class) {
                return method;
            }
            bare = types.length == 0 ? method : bare;
        }
        if (bare == null) {
            throw Refusal.ofSource(owner.getName() + ".main must take a String[]");
        }
        return bare;
    }

    @Override
    public void run(ClassLoader loader) throws ReflectiveOperationException {
        Class<?> owner = loader.loadClass(className);
        Method main = findMain(owner);
        main.setAccessible(true);
        Object target = Modifier.isStatic(main.getModifiers()) ? null : new Maker(owner).make();
        main.invoke(target, main.getParameterCount() == 0 ? null : new Object[] {arguments});
    }
}
