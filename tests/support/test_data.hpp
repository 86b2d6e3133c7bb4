#pragma once

#include <map>
#include <string>
#include <vector>

namespace warpglass::test {

/// The path of a file under tests/data, or under $WARPGLASS_TEST_DATA when the tests run on another machine.
std::string dataPath(const std::string& relativePath);

/// The contents of that file. Throws if it is missing.
std::string readData(const std::string& relativePath);

using CsvRow = std::map<std::string, std::string>;

/// The rows of a plain CSV file under tests/data, each keyed by the names in the first line.
std::vector<CsvRow> readCsv(const std::string& relativePath);

}  // namespace warpglass::test
