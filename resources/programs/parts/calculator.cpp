#include "calculator.hpp"

int Calculator::sum(int a, int b) const {
  return addOnDevice(a, b);
}
