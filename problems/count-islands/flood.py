# Takes any cell from the land that is left, and then all that can be reached from it.
class Solution:
    def numIslands(self, grid: list[list[str]]) -> int:
        land = {(i, j) for i, row in enumerate(grid) for j, cell in enumerate(row) if cell == "1"}
        islands = 0
        while land:
            islands += 1
            frontier = [land.pop()]
            while frontier:
                i, j = frontier.pop()
                neighbours = land & {(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)}
                land -= neighbours
                frontier.extend(neighbours)
        return islands
