package judge.driver;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a case of a function or of a design class. */
final class Calls implements Host.Task {
    private final Plan plan;
    /** The class of each entry. */
    private final List<String> classNames = new ArrayList<>();

    /** `fileClass` has the functions that are outside any class. */
    Calls(Classes classes, Plan plan, String fileClass) throws ReflectiveOperationException {
        this.plan = plan;
        for (Plan.Entry entry : plan.entries) {
            String owner = plan.className != null ? plan.className : entry.owner;
            classNames.add(classes.find(owner != null ? owner : fileClass));
        }
        // Loading the driver's own classes is part of the start-up, which is not charged.
        Object sample =
            new Decoder(plan.shapes, null, new byte[] {'[', '1', ']'}).decode(int[].class);
        new Encoder(plan, null).line(sample, -1);
        Stopwatch.start();
    }

    @Override
    public void run(ClassLoader loader) throws IOException, ReflectiveOperationException {
        GivenNodes given = plan.tracksNodes ? new GivenNodes() : null;
        Decoder input = new Decoder(plan.shapes, given, Channel.INPUT.readAll());
        if (plan.kind.equals("design")) {
            runDesign(loader.loadClass(classNames.get(0)), input);
        } else {
            runFunction(loader, input);
        }
    }

    private void runFunction(ClassLoader loader, Decoder input)
        throws ReflectiveOperationException {
        int index = plan.entries.size() > 1 ? input.index() : 0;
        Plan.Entry entry = plan.entries.get(index);
        Class<?> owner = loader.loadClass(classNames.get(index));
        Method method = findMethod(owner, entry);
        Object[] arguments = decode(input, entry, method);
        Object target = Modifier.isStatic(method.getModifiers()) ? null : new Maker(owner).make();
        Object result = invoke(method, target, arguments);
        Encoder encoder = new Encoder(plan, input.given);
        Channel.REPLY.send(encoder.line(result, entry.result.nodeDepth));
        for (Object each : plan.sentBack) {
            int at = (Integer)each;
            Channel.REPLY.send(encoder.line(arguments[at], entry.parameters.get(at).nodeDepth));
        }
    }

    private void runDesign(Class<?> owner, Decoder input) throws ReflectiveOperationException {
        Method[] methods = new Method[plan.entries.size()];
        Encoder encoder = new Encoder(plan, input.given);
        Object target = null;
        for (int left = input.index(); left > 0; left--) {
            int index = input.index();
            Plan.Entry entry = plan.entries.get(index);
            Object result = null;
            if (target == null) {
                target = construct(owner, entry, input);
            } else {
                if (methods[index] == null) {
                    methods[index] = findMethod(owner, entry);
                }
                result = invoke(methods[index], target, decode(input, entry, methods[index]));
            }
            Channel.REPLY.send(encoder.line(result, entry.result.nodeDepth));
        }
    }

    private static Object invoke(Method method, Object target, Object[] arguments)
        throws ReflectiveOperationException {
        long startedNs = Stopwatch.start();
        Object result = arguments.length < method.getParameterCount()
                            ? Kotlin.callWithDefaults(method, target, arguments)
                            : method.invoke(target, arguments);
        Stopwatch.stop(startedNs);
        return result;
    }

    private static Method findMethod(Class<?> owner, Plan.Entry entry) {
        List<Method> overloads = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(entry.name) ||
                method.getName().equals(entry.name.concat(Kotlin.INTERNAL_SUFFIX))) {
                overloads.add(method);
            }
        }
        return entry.choose(overloads, 0);
    }

    private static Object construct(Class<?> owner, Plan.Entry entry, Decoder input)
        throws ReflectiveOperationException {
        int hidden = Maker.isInner(owner) ? 1 : 0;
        Constructor<?> constructor =
            entry.choose(Arrays.asList(owner.getDeclaredConstructors()), hidden);
        Object[] arguments = decode(input, entry, constructor);
        if (hidden > 0) {
            arguments[0] = new Maker(owner.getEnclosingClass()).make();
        }
        long startedNs = Stopwatch.start();
        Object made = arguments.length < constructor.getParameterCount()
                          ? Kotlin.callWithDefaults(constructor, null, arguments)
                          : constructor.newInstance(arguments);
        Stopwatch.stop(startedNs);
        return made;
    }

    /** Reads the written parameters. An inner class's hidden one comes first, and stays null. */
    private static Object[] decode(Decoder input, Plan.Entry entry, Executable callee)
        throws ReflectiveOperationException {
        Type[] types = callee.getGenericParameterTypes();
        boolean isInner =
            callee instanceof Constructor && Maker.isInner(callee.getDeclaringClass());
        int hidden = isInner ? 1 : 0;
        int first = types.length - callee.getParameterCount() + hidden;
        int count = entry.parameters.size();
        Object[] arguments = new Object[hidden + count];
        for (int i = 0; i < count; i++) {
            arguments[hidden + i] = input.argument(entry.parameters.get(i).name, types[first + i]);
        }
        return arguments;
    }
}
