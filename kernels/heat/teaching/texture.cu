// Reads go through a texture: read-only, addressed by column and
// row, and cached for neighbours in two dimensions.
__global__ void heatTexture(cudaTextureObject_t now, float* next,
                            const bool* held, int n, int pitch,
                            float r) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < 1 || col >= n - 1) return;  // a wall, or beyond
    if (row < 1 || row >= n - 1) return;

    float x = col + 0.5f, y = row + 0.5f;  // a texel's middle
    float centre = tex2D<float>(now, x, y);
    float across =
        tex2D<float>(now, x - 1, y) + tex2D<float>(now, x + 1, y);
    float along =
        tex2D<float>(now, x, y - 1) + tex2D<float>(now, x, y + 1);
    float warmed = fmaf(r, across + along, (1 - 4 * r) * centre);
    int i = row * pitch + col;
    next[i] = held[i] ? centre : warmed;
}
