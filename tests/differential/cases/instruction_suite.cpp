#include <fmt/core.h>

#include "tests/differential/cases/forms.hpp"
#include "tests/differential/cases/values.hpp"

namespace warpglass::differential {
namespace {

constexpr std::string_view sourceNames = "abce";

constexpr const char* scratchSpace = R"(
.reg .pred p, q; .reg .b16 h, k; .reg .b32 t, u; .reg .b64 global, shared, local;
.shared .b64 cells[32]; .local .b64 cell;
mad.wide.u32 global, %thread, 8, out; mov.u64 local, cell;
mov.u32 t, %tid.x; mov.u64 shared, cells; mad.wide.u32 shared, t, 8, shared;
)";

std::string declaration(char name, const std::string& type) {
    return type == "pred" ? fmt::format(".reg .pred {};\n", name)
                          : fmt::format(".reg .b{} {};\n", registerBits(type), name);
}

std::string bodyOf(const Form& form) {
    std::string body = scratchSpace + declaration('d', form.result), statements = form.ptx;
    const bool bare = form.ptx.find(' ') == std::string::npos;
    if (bare) statements += " d";
    for (std::size_t i = 0; i < form.sources.size(); ++i) {
        const char name = sourceNames[i];
        body += declaration(name, form.sources[i]);
        body += form.sources[i] == "pred"
                    ? fmt::format("ld.b32 t, [in+{}]; setp.ne.b32 {}, t, 0;\n", 8 * i, name)
                    : fmt::format("ld.b{} {}, [in+{}];\n", registerBits(form.sources[i]), name, 8 * i);
        if (bare) statements += fmt::format(", {}", name);
    }
    return body + statements + ";\n" +
           (form.result == "pred" ? "selp.b32 t, 1, 0, d; st.b32 [global], t;\n"
                                  : fmt::format("st.b{} [global], d;\n", registerBits(form.result)));
}

}  // namespace

std::string kernelOpening(const std::string& name) {
    return ".visible .entry " + name + R"((.param .u64 input, .param .u64 output, .param .u64 handle) {
.reg .b32 %thread, %block, %size; .reg .b64 in, out, texture;
ld.param.u64 in, [input]; ld.param.u64 out, [output]; ld.param.u64 texture, [handle];
mov.u32 %thread, %tid.x; mov.u32 %block, %ctaid.x; mov.u32 %size, %ntid.x;
mad.lo.u32 %thread, %block, %size, %thread; mad.wide.u32 in, %thread, 32, in;
)";
}

Suite instructionSuite(std::uint64_t seed) {
    Suite suite{.ptx = ptxHeader};
    for (const Form& form : allForms()) {
        Case& added = suite.cases.emplace_back(Case{.name = form.ptx,
                                                    .kernel = fmt::format("form{}", suite.cases.size()),
                                                    .definition = bodyOf(form),
                                                    .input = inputFor(form.sources, seed),
                                                    .tolerance = form.tolerance});
        added.outputWords = added.input.size() / wordsPerThread;
        added.config = {{static_cast<std::uint32_t>(added.outputWords / lanesPerWarp)}, {lanesPerWarp}};
        suite.ptx += kernelOpening(added.kernel) + added.definition + "ret;\n}\n";
    }
    return suite;
}

}  // namespace warpglass::differential
