#include <cstdio>
#include <cstring>

// A kernel returns nothing. It answers through pointers.
__global__ void greet(char* out) {
  char text[50] = "Hello from the device!";
  for (int i = 0; i < 50; i++) out[i] = text[i];
}

__global__ void report() {
  printf("I am thread %d\n", threadIdx.x);
}

void greeting() {
  char text[100] = "";
  char* d_text;
  cudaMalloc(&d_text, 100);
  cudaMemset(d_text, 0, 100);
  greet<<<1, 1>>>(d_text);
  cudaDeviceSynchronize();
  printf("Before the copy: \"%s\"\n", text);
  cudaMemcpy(text, d_text, 100, cudaMemcpyDeviceToHost);
  printf("After the copy: \"%s\"\n", text);
  cudaFree(d_text);
}

void printing() {
  report<<<1, 128>>>();
  // The lines arrive only when the host waits.
  cudaDeviceSynchronize();
}

int main(int argc, char** argv) {
  if (argc > 1 && !strcmp(argv[1], "print")) printing();
  else greeting();
}

// run: // Greeting
// run: print // 128 threads print
