#pragma once

int squaredLengths(float *out, int n);
