#include <cstdio>
#include <cstring>

const int N = 100, BYTES = N * sizeof(int);

void show(const char* call, cudaError_t status) {
  printf("%s: %s\n", call, cudaGetErrorName(status));
}

void compare(const int* a, const int* b) {
  bool same = !memcmp(a, b, BYTES);
  printf("The arrays %s\n", same ? "match" : "differ");
}

void thereAndBack() {
  int sent[N], back[N] = {};
  for (int i = 0; i < N; i++) sent[i] = i;
  int* d_data;
  show("malloc", cudaMalloc(&d_data, BYTES));
  show("upload", cudaMemcpy(d_data, sent, BYTES,
                            cudaMemcpyHostToDevice));
  show("download", cudaMemcpy(back, d_data, BYTES,
                              cudaMemcpyDeviceToHost));
  show("free", cudaFree(d_data));
  compare(sent, back);
}

void fourDirections() {
  int a[N], b[N] = {}, c[N] = {};
  for (int i = 0; i < N; i++) a[i] = i;
  int *d_x, *d_y;
  cudaMalloc(&d_x, BYTES);
  cudaMalloc(&d_y, BYTES);
  cudaMemcpy(b, a, BYTES, cudaMemcpyHostToHost);
  cudaMemcpy(d_x, b, BYTES, cudaMemcpyHostToDevice);
  cudaMemcpy(d_y, d_x, BYTES, cudaMemcpyDeviceToDevice);
  cudaMemcpy(c, d_y, BYTES, cudaMemcpyDeviceToHost);
  cudaFree(d_x);
  cudaFree(d_y);
  compare(a, c);
}

__global__ void clear(int* p) { p[threadIdx.x] = 0; }

void unchecked() {
  int onHost[N], *d_huge;
  cudaMalloc(&d_huge, 1ull << 50);
  clear<<<1, 1025>>>(onHost);
  clear<<<1, N>>>(onHost);
  cudaDeviceSynchronize();
  printf("All seems well\n");
}

#define CHECK(call)                                \
  if (cudaError_t status = call)                   \
    printf("%s:%d: %s\n", __FILE__, __LINE__,      \
           cudaGetErrorString(status))

void checked() {
  int onHost[N], *d_huge;
  CHECK(cudaMalloc(&d_huge, 1ull << 50));
  clear<<<1, 1025>>>(onHost);
  CHECK(cudaGetLastError());
  clear<<<1, N>>>(onHost);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

int main(int argc, char** argv) {
  const char* part = argc > 1 ? argv[1] : "";
  if (!strcmp(part, "directions")) fourDirections();
  else if (!strcmp(part, "unchecked")) unchecked();
  else if (!strcmp(part, "checked")) checked();
  else thereAndBack();
}

// run: // There and back
// run: directions // Four directions
// run: unchecked // Mistakes, unchecked
// run: checked // Mistakes, checked
