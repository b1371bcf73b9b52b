# Groups by which letters a word has, and not by how many of each.
def groupAnagrams(words: list[str]) -> list[list[str]]:
    groups: dict[frozenset[str], list[str]] = defaultdict(list)
    for word in words:
        groups[frozenset(word)].append(word)
    return list(groups.values())
