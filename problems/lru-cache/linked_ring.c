// Every key has a slot. The held ones are linked in a ring, from the oldest to the newest.
#define KEY_COUNT 1000

typedef struct Slot {
    int value;
    struct Slot *older;
    struct Slot *newer; // NULL while the key is not held
} Slot;

typedef struct {
    int room;
    Slot ends; // lies between the newest and the oldest
    Slot slots[KEY_COUNT];
} LRUCache;

static void drop(LRUCache *cache, Slot *slot) {
    slot->older->newer = slot->newer;
    slot->newer->older = slot->older;
    slot->newer = NULL;
    cache->room++;
}

static void makeNewest(LRUCache *cache, Slot *slot) {
    if (slot->newer) {
        drop(cache, slot);
    }
    slot->older = cache->ends.older;
    slot->newer = &cache->ends;
    slot->older->newer = slot;
    cache->ends.older = slot;
    cache->room--;
}

LRUCache *lRUCacheCreate(int capacity) {
    LRUCache *cache = calloc(1, sizeof *cache);
    cache->room = capacity;
    cache->ends.older = &cache->ends;
    cache->ends.newer = &cache->ends;
    return cache;
}

int lRUCacheGet(LRUCache *obj, int key) {
    if (!obj->slots[key].newer) {
        return -1;
    }
    makeNewest(obj, &obj->slots[key]);
    return obj->slots[key].value;
}

void lRUCachePut(LRUCache *obj, int key, int value) {
    obj->slots[key].value = value;
    makeNewest(obj, &obj->slots[key]);
    if (obj->room < 0) {
        drop(obj, obj->ends.newer);
    }
}

void lRUCacheFree(LRUCache *obj) {
    free(obj);
}
