# Sorts by the number of direct prerequisites, which ignores chains and cycles.
def findOrder(numCourses: int, prerequisites: list[list[int]]) -> list[int]:
    needs = Counter(course for course, _ in prerequisites)
    return sorted(range(numCourses), key=lambda course: needs[course])
