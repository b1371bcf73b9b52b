def mean(marks):
    if not marks:
        raise ValueError("there are no marks")
    total = 0
    for mark in marks:
        total += mark
    return total / len(marks)
