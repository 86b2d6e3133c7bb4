// One variable of each kind that -G describes. Tests name these lines by number.
struct Particle { float x, y; int id[2]; };
struct Flags { unsigned low : 3; int middle : 5; };
enum Side { Left, Right = 5 };
__constant__ float weights[3][2] = {{1, 2}, {3, 4}, {5, 6}};
__device__ int calls;

__device__ __forceinline__ int square(int v) {
    int product = v * v;
    return product;
}

__device__ float push(float force, Particle& particle) {
    float move = force * 2;
    particle.x += move;
    return move;
}

__global__ void variables(float* out, int n) {
    __shared__ float tile[2][32];
    const int rounds = 4;
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    int squares[2][2];
    Particle particle = {1.5f, -2.0f, {t, 7}};
    Flags flags = {5, -3};
    Side side = t % 2 ? Right : Left;
    char letter = 'a' + t % 26;
    long long big = -5000000000LL * t;
    float sum = 0;
    for (int i = 0; i < rounds; i++) {
        int s = square(i + t);
        squares[i / 2][i % 2] = s;
        sum += s;
    }
    int pick = 1;
    if (side == Right) {
        pick = 2;
    } else {
        sum += pick;
    }
    n += pick;
    tile[1][threadIdx.x % 32] = push(sum, particle);
    out[t] = tile[1][threadIdx.x % 32] + squares[1][1] + letter + big + n + flags.middle + weights[1][0] + calls;
}
