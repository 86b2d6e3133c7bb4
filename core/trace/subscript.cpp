#include "core/trace/subscript.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "core/trace/contents.hpp"
#include "core/trace/variables.hpp"

namespace warpglass::trace {
namespace {

using Term = Subscript::Term;
using Number = std::optional<std::int64_t>;

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

struct Candidate {
    std::string_view text;
    std::vector<std::string_view> indices;
    bool isAssigned = false;  ///< Stands before `=`.
};

std::size_t closingBracket(std::string_view line, std::size_t open) {
    for (int depth = 0; open < line.size(); ++open) {
        depth += line[open] == '[' ? 1 : line[open] == ']' ? -1 : 0;
        if (depth == 0) return open;
    }
    return std::string_view::npos;
}

std::vector<Candidate> candidatesOn(std::string_view line, const std::string& name) {
    line = line.substr(0, line.find("//"));
    std::vector<Candidate> candidates;
    for (std::size_t at = line.find(name + '['); at != std::string_view::npos;
         at = line.find(name + '[', at + 1)) {
        if (at > 0 && isNameLetter(line[at - 1])) continue;
        Candidate candidate;
        std::size_t end = at + name.size();
        while (end < line.size() && line[end] == '[') {
            const std::size_t close = closingBracket(line, end);
            if (close == std::string_view::npos) return {};
            candidate.indices.push_back(line.substr(end + 1, close - end - 1));
            end = close + 1;
        }
        while (end < line.size() && isNameLetter(line[end])) ++end;
        candidate.text = line.substr(at, end - at);
        const std::string_view rest = line.substr(std::min(line.find_first_not_of(' ', end), line.size()));
        candidate.isAssigned = rest.starts_with('=') && !rest.starts_with("==");
        candidates.push_back(candidate);
    }
    return candidates;
}

/// Sums and products of numbers and terms. Anything else has no value here.
class Evaluator {
public:
    Evaluator(std::string_view text, const std::vector<Term>& terms, std::uint32_t lane)
        : rest_(text), terms_(terms), lane_(lane) {}

    Number evaluate() {
        const Number value = sum();
        return rest_.empty() ? value : std::nullopt;
    }

private:
    /// Takes the next letter if it is one of `letters`.
    char take(std::string_view letters) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (rest_.empty() || letters.find(rest_.front()) == std::string_view::npos) return 0;
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        return letter;
    }

    static Number combine(Number left, char operation, Number right) {
        const auto isSmall = [](Number value) { return value && *value >= INT32_MIN && *value <= INT32_MAX; };
        if (!isSmall(left) || !isSmall(right)) return std::nullopt;
        if (operation == '+') return *left + *right;
        if (operation == '-') return *left - *right;
        if (operation == '*') return *left * *right;
        if (*right == 0) return std::nullopt;
        return operation == '/' ? *left / *right : *left % *right;
    }

    Number sum() {
        Number value = product();
        while (const char operation = take("+-")) value = combine(value, operation, product());
        return value;
    }

    Number product() {
        Number value = factor();
        while (const char operation = take("*/%")) value = combine(value, operation, factor());
        return value;
    }

    Number factor() {
        if (take("(") != 0) {
            const Number value = sum();
            return take(")") != 0 ? value : std::nullopt;
        }
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isNameLetter));
        rest_.remove_prefix(word.size());
        std::int64_t value = 0;
        if (!word.empty() && std::from_chars(word.begin(), word.end(), value).ptr == word.end()) return value;
        const auto term = std::ranges::find(terms_, word, &Term::name);
        return term != terms_.end() ? Number(term->values[lane_]) : std::nullopt;
    }

    std::string_view rest_;
    const std::vector<Term>& terms_;
    std::uint32_t lane_;
};

std::vector<Term> knownTerms(const Trace& trace, const Access& access) {
    std::vector<Term> terms;
    const Warp& warp = trace.warps[trace.warpAt(access.time)];
    for (int axis = 0; axis < 3; ++axis) {
        const auto add = [&](const char* name, const auto& tripleOf) {
            terms.push_back({name + std::string(1, axisNames[axis])});
            for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
                const auto triple = tripleOf(lane);
                terms.back().values[lane] = along(triple, axis);
            }
        };
        add("threadIdx.",
            [&](std::uint32_t lane) { return unflatten(warp.thread(lane).thread, trace.config.block); });
        add("blockIdx.", [&](std::uint32_t) { return unflatten(warp.block, trace.config.grid); });
        add("blockDim.", [&](std::uint32_t) { return trace.config.block; });
        add("gridDim.", [&](std::uint32_t) { return trace.config.grid; });
    }
    for (const Variable& variable :
         variablesAt(trace, viewpointAt(trace, access.time), {access.time, access.time}, 8)) {
        const auto kind = trace.debugInfo.types[variable.type].kind;
        if (kind != ptx::SourceType::Kind::Signed && kind != ptx::SourceType::Kind::Unsigned) continue;
        Term term{variable.name};
        bool isKnown = true;
        emulator::forEachLane(access.lanes, [&](std::uint32_t lane) {
            const std::optional<double> value = asNumber(variable.read(trace, {.type = variable.type}, lane));
            isKnown = isKnown && value && std::abs(*value) < 1e15;
            if (isKnown) term.values[lane] = static_cast<std::int64_t>(*value);
        });
        if (isKnown) terms.push_back(term);
    }
    return terms;
}

/// Whether the candidate is known to name other elements than the access touches.
bool isRefuted(const Candidate& candidate, const Array& array, const Row& offsets, LaneMask lanes,
               const std::vector<Term>& terms) {
    const std::vector<std::uint64_t>& dimensions = array.info.dimensions;
    if (candidate.indices.size() > 1 && candidate.indices.size() != dimensions.size()) return false;
    bool refuted = false;
    emulator::forEachLane(lanes, [&](std::uint32_t lane) {
        std::uint64_t element = 0;
        for (std::size_t axis = 0; axis < candidate.indices.size(); ++axis) {
            const Number index = Evaluator(candidate.indices[axis], terms, lane).evaluate();
            if (!index) return;
            element = (axis == 0 ? 0 : element * dimensions[axis]) + static_cast<std::uint64_t>(*index);
        }
        refuted = refuted || element != offsets[lane] / array.info.elementBytes;
    });
    return refuted;
}

bool mentions(std::string_view text, const std::string& name) {
    for (std::size_t at = text.find(name, 1); at != std::string_view::npos; at = text.find(name, at + 1))
        if (!isNameLetter(text[at - 1]) && at + name.size() < text.size() &&
            !isNameLetter(text[at + name.size()]))
            return true;
    return false;
}

}  // namespace

Subscript subscriptOf(const Trace& trace, const Access& access) {
    const Array& array = trace.arrays[access.array];
    std::vector<Candidate> candidates =
        candidatesOn(trace.lineTexts[trace.instructions[access.time].line], array.info.name);
    const bool hasAssignment = std::ranges::any_of(candidates, &Candidate::isAssigned);
    const std::vector<Term> terms = candidates.empty() ? std::vector<Term>{} : knownTerms(trace, access);
    const Row offsets = offsetsOf(trace, access);
    std::erase_if(candidates, [&](const Candidate& candidate) {
        return (hasAssignment && candidate.isAssigned != (access.kind == AccessKind::Store)) ||
               isRefuted(candidate, array, offsets, access.lanes, terms);
    });
    if (candidates.empty() || std::ranges::any_of(candidates, [&](const Candidate& other) {
            return other.text != candidates[0].text;
        }))
        return {array.info.name};

    Subscript subscript{std::string(candidates[0].text)};
    for (Term term : terms) {
        if (!mentions(subscript.text, term.name)) continue;
        const std::int64_t first = term.values[emulator::firstLane(access.lanes)];
        term.isUniform = (access.lanes & emulator::lanesWhere([&](std::uint32_t lane) {
                              return term.values[lane] != first;
                          })) == 0;
        subscript.terms.push_back(std::move(term));
    }
    return subscript;
}

}  // namespace warpglass::trace
