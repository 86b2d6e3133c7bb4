#pragma once

// The declaration has the same qualifiers
// as the definition.
__host__ __device__ int add(int a, int b);
