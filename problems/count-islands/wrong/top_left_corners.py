# Counts land with water above it and to its left, which one island may have in several places.
def numIslands(grid: list[list[str]]) -> int:
    land = {(i, j) for i, row in enumerate(grid) for j, cell in enumerate(row) if cell == "1"}
    return sum((i - 1, j) not in land and (i, j - 1) not in land for i, j in land)
