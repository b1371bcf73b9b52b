# Binds the name to a new matrix, and leaves the caller's as it was.
def rotate(matrix: list[list[int]]) -> None:
    matrix = [list(column) for column in zip(*reversed(matrix))]
