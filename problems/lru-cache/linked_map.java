// A LinkedHashMap in access order starts with the key that was unused for longest.
class LRUCache {
    private final Map<Integer, Integer> values = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    public LRUCache(int capacity) {
        this.capacity = capacity;
    }

    public int get(int key) {
        return values.getOrDefault(key, -1);
    }

    public void put(int key, int value) {
        values.put(key, value);
        if (values.size() > capacity) {
            values.remove(values.keySet().iterator().next());
        }
    }
}
