#include "core/ptx/parser.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/ptx/names.hpp"

namespace warpglass::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view sample = R"(
.version 9.0
.target sm_90, debug
.address_size 64
.global .align 4 .u32 counter = 0x10;
.global .align 8 .u64 pointers[2] = {0, generic(counter)+4};
.const .f32 halves[] = {0.5, -0f3F000000};
.extern .shared .align 16 .b8 dynamic[];
.visible .entry _Z4fillPfi(.param .u64 .ptr .align 1 out, .param .align 4 .b8 pair[8]) .maxntid 64, 2, 1
{
    .reg .b32 %r<3>;
    .reg .pred %p;
    .loc 1 7 3
    .loc 2 100 1, function_name $L__info_string0, inlined_at 1 7 3
    ld.param.u32 %r1, [pair+4];
    { .reg.b32 %r1; again: mov.b32 %r1, -1; @!%p bra again; }
    { again: st.global.u32 [counter+-4], %r1; /* comment */ bra again; }
}
.file 1 "caf\303\251.cu"
.section .debug_info { .b8 1, 2 here: .b32 .debug_loc+133 }
)";

TEST(Parser, ReadsVariablesWithTheirInitialValues) {
    const Module module = parse(sample, "a.ptx").value();
    EXPECT_TRUE(module.debug);
    EXPECT_EQ(module.targetCapability, 90);
    EXPECT_THAT(module.variables[0].initialBytes, ElementsAre(16, 0, 0, 0));
    ASSERT_EQ(module.variables[1].references.size(), 1U);
    EXPECT_EQ(module.variables[1].references[0].offset, 8U);
    EXPECT_EQ(module.variables[1].references[0].addend, 4);
    EXPECT_THAT(module.variables[2].initialBytes, ElementsAre(0, 0, 0, 0x3f, 0, 0, 0, 0xbf));
    EXPECT_EQ(module.variables[3].bytes, 0U);
    EXPECT_EQ(module.files.at(1), "café.cu");
    EXPECT_EQ(module.sections.at(".debug_info").references.at(0).addend, 133);
}

TEST(Parser, InnerBracesHaveTheirOwnRegistersAndLabels) {
    const Module module = parse(sample, "a.ptx").value();
    const auto& code = module.functions.at(0).instructions;
    ASSERT_EQ(code.size(), 5U);
    EXPECT_NE(code[1].operands[0].index, code[0].operands[0].index);
    EXPECT_EQ(code[3].operands[1].index, code[0].operands[0].index);
    EXPECT_EQ(code[2].operands[0].index, 1U);
    EXPECT_EQ(code[4].operands[0].index, 3U);
    EXPECT_TRUE(code[2].guard->negated);
    EXPECT_EQ(static_cast<std::int64_t>(code[3].operands[0].bits), -4);
}

TEST(Parser, FollowsInliningBackToTheCaller) {
    const Module module = parse(sample, "a.ptx").value();
    const Location& inner = module.locations.at(*module.functions[0].instructions[0].location);
    EXPECT_EQ(inner.line, 100);
    EXPECT_EQ(module.locations.at(*inner.inlinedAt).line, 7);
}

TEST(Parser, NamesTheLineOfAMistake) {
    const Error error = parse(".version 9.0\n.entry k()\n{\n add.s32 %r1, , 2;\n}", "a.ptx").error();
    EXPECT_EQ(error.text(), "a.ptx:4: Expected a name, but found \",\".");
    EXPECT_THAT(parse("int main() {}", "a.ptx").error().cause, HasSubstr("not PTX"));
}

RC_GTEST_PROP(Parser, DamagedTextGivesAModuleOrAnErrorWithALine, ()) {
    std::string text(sample);
    for (int i = 0; i < 3; ++i)
        text[*rc::gen::inRange<std::size_t>(0, text.size())] = *rc::gen::arbitrary<char>();
    text.resize(*rc::gen::inRange<std::size_t>(0, text.size()));
    const auto module = parse(text, "a.ptx");
    RC_ASSERT(module.has_value() || (module.error().line > 0 && !module.error().cause.empty()));
}

TEST(Names, ComeBackAsInTheSource) {
    EXPECT_EQ(functionName("_ZN4demo5scaleIfEEvPT_i"), "demo::scale<float>");
    EXPECT_EQ(demangle("_Z4sumsPfS_i"), "sums(float*, float*, int)");
    EXPECT_EQ(functionName("_ZN4demo5stepJEPf"), "demo::stepJ");
    EXPECT_THAT(parameterTypes("_Z1kPKfSt4pairIiiE"), ElementsAre("float const*", "std::pair<int, int>"));
    EXPECT_EQ(variableName("_ZZ1kPf1PyE4tile"), "tile");
    EXPECT_EQ(variableName("counter"), "counter");
}

TEST(Names, AKernelIsFoundByAnyUnambiguousSpelling) {
    const Module module = parse(
                              ".version 9.0 .entry _ZN4demo5scaleIfEEvPT_i() {} .entry "
                              "_ZN4demo5scaleIdEEvPT_i() {} .entry _Z3addPi() {}",
                              "a.ptx")
                              .value();
    EXPECT_EQ(findKernel(module, "add").value()->name, "_Z3addPi");
    EXPECT_EQ(findKernel(module, "scale< double >").value()->name, "_ZN4demo5scaleIdEEvPT_i");
    EXPECT_THAT(findKernel(module, "scale").error().fix,
                HasSubstr("demo::scale<float>, demo::scale<double>"));
    EXPECT_THAT(findKernel(module, "sub").error().fix, HasSubstr("add"));
}

TEST(Names, ToolkitHeadersAreToldFromTheUsers) {
    EXPECT_EQ(kindOfFile("/opt/cuda/bin/../targets/x86_64-linux/include/sm_30_intrinsics.hpp"),
              FileKind::Intrinsics);
    EXPECT_EQ(kindOfFile("/opt/cuda/include/cccl/cub/block/block_scan.cuh"), FileKind::Library);
    EXPECT_EQ(kindOfFile("/home/student/project/include/helpers.cuh"), FileKind::User);
}

TEST(Names, AnyNameMayEndInAnyLetter) {
    for (const std::string stem : {"k", "a_b_c_d_e_f_g_h_i_j_k_l_m_n_o_p_"})
        for (const char last : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            for (const char* parameters : {"PfS_", "sPf", "Z4mainE1A", "N3OBJE"}) {
                const std::string symbol = "_Z" + std::to_string(stem.size() + 1) + stem + last + parameters;
                EXPECT_EQ(functionName(symbol), stem + last) << symbol;
            }
}

TEST(Names, OneThatWouldExhaustTheDemanglerStaysMangled) {
    // A<int>, and then A<X, X> of each X before.
    const auto doubling = [](int levels) {
        std::string types = "1AIiE";
        for (const char digit : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ").substr(0, levels))
            types += std::string("S_IS") + digit + "_S" + digit + "_E";
        return types;
    };
    EXPECT_EQ(demangle("_Z1f" + doubling(1)), "f(A<int>, A<A<int>, A<int> >)");
    EXPECT_EQ(demangle("_Z6spreadIJEEvDpRKT_"), "void spread<>()");
    std::string conversion = "_ZN1Acv";
    for (int level = 0; level < 60; ++level) conversion += "T_I";
    for (const std::string& name : {"_Z1f" + doubling(36), "_Z1fDpFv" + doubling(36) + "E",
                                    conversion + 'i' + std::string(61, 'E') + 'v'})
        EXPECT_EQ(demangle(name), name);
}

}  // namespace
}  // namespace warpglass::ptx
