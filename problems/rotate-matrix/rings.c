// Moves four cells at a time, ring by ring from the outside.
void rotate(int **matrix, int matrixSize, int *matrixColSize) {
    int last = matrixSize - 1;
    for (int ring = 0; ring < matrixSize / 2; ring++) {
        for (int at = ring; at < last - ring; at++) {
            int top = matrix[ring][at];
            matrix[ring][at] = matrix[last - at][ring];
            matrix[last - at][ring] = matrix[last - ring][last - at];
            matrix[last - ring][last - at] = matrix[at][last - ring];
            matrix[at][last - ring] = top;
        }
    }
}
