def solution(marks):
    return list(set(marks))
