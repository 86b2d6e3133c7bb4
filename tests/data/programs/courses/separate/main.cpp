// A program in three sources, with device code and variables that cross between them.
#include <cstdio>

#include "lengths.h"

int main()
{
    float out[5];
    int calls = squaredLengths(out, 5);
    std::printf("%d calls: %g %g %g\n", calls, out[0], out[2], out[4]);
}
