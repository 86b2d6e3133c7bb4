#pragma once

// No qualifiers, so any C++ compiler reads this.
int addOnDevice(int a, int b);

class Calculator {
 public:
  int sum(int a, int b) const;
};
