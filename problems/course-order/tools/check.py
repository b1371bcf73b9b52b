"""Accepts any order that obeys the prerequisites. The expected answer shows whether one exists."""
from typing import Any, Union


def check(input: list[Any], output: Any, expected: list[int]) -> Union[bool, str]:
    course_count, prerequisites = input
    if not isinstance(output, list) or any(type(course) is not int for course in output):
        return "the answer must be an array of integers"
    if not expected:
        return not output or "the prerequisites form a cycle, so the answer must be []"
    if sorted(output) != list(range(course_count)):
        return f"each course from 0 to {course_count - 1} must appear once"
    position = {course: at for at, course in enumerate(output)}
    for course, needed in prerequisites:
        if position[course] < position[needed]:
            return f"course {course} comes before course {needed}, which it needs"
    return True
