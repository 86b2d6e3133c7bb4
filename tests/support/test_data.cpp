#include "tests/support/test_data.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace warpglass::test {
namespace {

std::vector<std::string> splitAtCommas(const std::string& line) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, ',');) fields.push_back(field);
    return fields;
}

}  // namespace

std::string dataPath(const std::string& relativePath) {
    const char* moved = std::getenv("WARPGLASS_TEST_DATA");
    return std::string(moved != nullptr ? moved : WARPGLASS_TEST_DATA) + "/" + relativePath;
}

std::string readData(const std::string& relativePath) {
    std::ifstream file(dataPath(relativePath), std::ios::binary);
    if (!file) throw std::runtime_error("Missing test data: " + dataPath(relativePath));
    std::ostringstream contents;
    contents << file.rdbuf();
    return contents.str();
}

std::vector<CsvRow> readCsv(const std::string& relativePath) {
    std::istringstream lines(readData(relativePath));
    std::string line;
    std::getline(lines, line);
    const auto names = splitAtCommas(line);
    std::vector<CsvRow> rows;
    while (std::getline(lines, line)) {
        auto fields = splitAtCommas(line);
        fields.resize(names.size());
        CsvRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = fields[i];
    }
    return rows;
}

}  // namespace warpglass::test
