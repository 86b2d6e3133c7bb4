// Reads tests/data/differential/forms.txt, which explains its own format.
#pragma once

#include "tests/differential/cases/case.hpp"

namespace warpglass::differential {

struct Form {
    std::string ptx;  ///< A bare opcode, or statements.
    std::string result;
    std::vector<std::string> sources;
    Tolerance tolerance;
    bool forRandomKernels = false;
};

const std::vector<Form>& allForms();

}  // namespace warpglass::differential
