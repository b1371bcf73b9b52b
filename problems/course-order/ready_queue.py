# Takes a course as soon as it waits for no other. Courses on a cycle wait for ever.
class Solution:
    def findOrder(self, numCourses: int, prerequisites: list[list[int]]) -> list[int]:
        followers: list[list[int]] = [[] for _ in range(numCourses)]
        waits = [0] * numCourses
        for course, needed in prerequisites:
            followers[needed].append(course)
            waits[course] += 1
        order = [course for course in range(numCourses) if waits[course] == 0]
        for taken in order:
            for course in followers[taken]:
                waits[course] -= 1
                if waits[course] == 0:
                    order.append(course)
        return order if len(order) == numCourses else []
