#pragma once

struct Vector2 {
    float x, y;
    __host__ __device__ float dot(const Vector2 &other) const;
};

extern __constant__ float gain;
extern __device__ int calls;
