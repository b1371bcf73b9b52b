package judge.driver;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** All the nodes of a call's arguments, for a plan that tracks them. They are numbered from 1. */
final class GivenNodes {
    final List<Object> nodes = new ArrayList<>();
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();

    /** Returns 0 for a node that the solver made. */
    int numberOf(Object node) {
        for (int number = numbers.size() + 1; number <= nodes.size(); number++) {
            numbers.put(nodes.get(number - 1), number);
        }
        return numbers.getOrDefault(node, 0);
    }
}
