#!/usr/bin/env python3
"""Plants one bug in each of many generated programs, and tests that `cuda-tidy --fix` is right or does nothing.

A faulty value starts as an expression, may rest in a holder that bystanders read in its true unit, and goes through
a carrier to a CUDA call. Each part is drawn at random, as are the element type and the builds. A program depends
only on the seed and its number, so `--first N --count 1` makes it again.
"""

import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass

import driver

CHOICE = re.compile("«(.*?)¦(.*?)»", re.DOTALL)
HEIGHT = "const int h = 3;"


def either(buggy: str, right: str) -> str:
    """Text that differs between the program and its twin."""
    return f"«{buggy}¦{right}»"


@dataclass
class Bug:
    # Statements that use `$`, the faulty value, and the variables of `needs`. A second one is sometimes left out.
    calls: list[str]
    needs: list[str]
    # The value in the wrong unit, its type, and what makes the right argument of it.
    value: str
    type: str
    right: Callable[[str], str]
    # A statement that reads `$` in its true unit.
    reader: str = "note($);"
    wrong: Callable[[str], str] = str
    parameter: str = "size_t"
    narrow: str = ""


class Generator:
    def __init__(self, seed: int, number: int):
        self.random = random.Random(f"{seed} {number}")
        self.number = number
        self.top: list[str] = []
        self.body: list[str] = []
        self.end: list[str] = []
        self.switches: set[str] = set()
        self.generic = self.chance(0.2)
        self.template = "template <class T> " if self.generic else ""
        self.T = "T"
        self.instances: list[str] = []
        self.count = self.whole = ""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def switched(self, macro: str, on: str, off: str = "") -> str:
        self.switches.add(macro)
        return f"#ifdef {macro}\n{on}\n" + (f"#else\n{off}\n" if off else "") + "#endif"

    def choose_type(self, texel: bool = False) -> None:
        """With `texel`, a type that a CUDA array can hold."""
        plain, wide = self.pick(("float", "float2"), ("int", "int4"), ("short", "float"), ("float2", "float4"))
        if not texel and self.chance(0.4):
            plain, wide = self.pick(("float", "double"), ("double", "float"), ("unsigned int", "long long"))
        form = self.pick("plain", "plain", "typedef", "using", "macro", "plain" if texel else "struct")
        name = plain if form == "plain" else self.pick("real", "Cell", "value_t")
        if form == "struct":
            self.top.append(f"struct {name} {{\n  float x, y;\n{self.switched('WIDE', '  float z, w;')}\n}};")
        elif form != "plain":
            line = {"typedef": "typedef {1} {0};", "using": "using {0} = {1};", "macro": "#define {0} {1}"}[form]
            self.top.append(self.switched("WIDE", line.format(name, wide), line.format(name, plain)))
        if not self.generic:
            self.T, self.instances = name, ["run(input(40), input(32));"]
            return
        self.instances = [f"run<{name}>(input(40), input(32));"]
        other = f"run<{self.pick(wide, 'unsigned char')}>(input(36), input(34));"
        self.instances += self.pick([], [other], [self.switched("EXTRA", other)])

    def choose_count(self) -> None:
        """An int between 64 and 255, so that it fits a byte and its size in bytes does not."""
        form = self.pick("variable", "variable", "constant", "expression", "expression", "comment", "macro", "macro")
        if form == "variable":
            self.body.append(self.pick("int n = a + b;", "const int n = input(70);"))
            self.count = "n"
        elif form == "constant":
            self.top.append(self.pick("const int N = 72;", "constexpr int N = 66;", "#define N 80"))
            self.count = "N"
        elif form == "expression":
            self.count = self.pick("a + b", "a * 2", "a << 1", "a * 15 / 8", "3 * a - b", "(a + b)", "a | 64")
        elif form == "comment":
            self.count = self.pick("a /* 1) head */ + b", "a + /* ( */ b", "a // head\n    + b", "a /* * */ * 2")
        else:
            text = self.pick("a + b", "(a + b)", "a << 1", "2 * a", "(a << 1)")
            self.count = self.pick("COUNT", "COUNT(a, b)")
            line = f"#define {self.count} {text}"
            other = f"#define {self.count} a + b + 2"
            self.top.append(self.switched("PADDED", other, line) if self.chance(0.3) else line)
        self.whole = self.count if form in ("variable", "constant") else f"({self.count})"

    def scaled(self, count: str) -> str:
        return self.pick(f"{count} * sizeof({self.T})", f"sizeof({self.T}) * {count}")

    def host(self, count: str) -> None:
        T = self.T
        memory = self.pick(f"new {T}[{count}]", f"({T} *)malloc({self.scaled(count)})")
        self.body += [f"{T} *host = {memory};", f"fill(host, {count} * sizeof({T}));"]
        self.end.append(f"show(host, {count} * sizeof({T}));")

    def device(self, name: str = "dev") -> None:
        size = self.pick(self.scaled(self.whole), self.scaled(self.whole), f"{self.whole} * sizeof(*{name})")
        self.body += [f"{self.T} *{name};", f"cudaMalloc({self.pick('', '(void **)')}&{name}, {size});"]

    def linear(self) -> list[str]:
        self.choose_type()
        self.choose_count()
        self.host(self.whole)
        self.device()
        return [f"{self.T} *dev", f"{self.T} *host"]

    def pitched(self) -> list[str]:
        self.choose_type()
        self.choose_count()
        self.body += [HEIGHT, f"{self.T} *dev;", f"size_t pitch, line = {self.scaled(self.whole)};"]
        self.host(f"{self.whole} * h")
        self.body.append("cudaMallocPitch(&dev, &pitch, line, h);")
        return [f"{self.T} *dev", f"{self.T} *host", "size_t pitch", "size_t line", "int h"]

    def array(self, depth: str = "0") -> list[str]:
        self.choose_type(texel=True)
        self.choose_count()
        self.body += [HEIGHT, f"int w = {self.count};", "cudaArray_t array;"]
        self.host("w * h")
        self.body.append(f"cudaChannelFormatDesc format = cudaCreateChannelDesc<{self.T}>();")
        flat = "cudaMallocArray(&array, &format, w, h);"
        self.body.append(self.pick(flat, f"cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, {depth}));"))
        return ["cudaArray_t array", f"{self.T} *host", "int w", "int h"]

    def array_copy(self, width: str, depth: str, start: str = " = {}") -> str:
        extent = self.pick(
            f"job.extent = make_cudaExtent({width}, h, {depth});",
            f"job.extent = {{(size_t)({width}), (size_t)h, (size_t)({depth})}};",
            f"job.extent.width = {width};\njob.extent.height = h;\njob.extent.depth = {depth};",
        )
        call = self.pick(
            "cudaMemcpy3D(&job);",
            "cudaMemcpy3D(&job);",
            "cudaGraph_t graph;\ncudaGraphNode_t node;\ncudaGraphCreate(&graph, 0);\n"
            "cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &job);",
        )
        source = f"job.srcPtr = make_cudaPitchedPtr(host, w * sizeof({self.T}), w, h);"
        lines = [f"cudaMemcpy3DParms job{start};", source, "job.dstArray = array;", extent]
        return "\n".join([*lines, "job.kind = cudaMemcpyHostToDevice;", call])

    def flat_calls(self) -> list[str]:
        calls = [
            "cudaMemcpy(dev, host, $, cudaMemcpyHostToDevice);",
            "cudaMemcpy(host, dev, $, cudaMemcpyDeviceToHost);",
            "cudaMemcpyAsync((void *)dev, (const char *)host, $, cudaMemcpyHostToDevice, 0);",
            "cudaMemset(dev, 1, $);",
        ]
        return self.random.sample(calls, 2)

    def kernel(self, parameters: str, statement: str) -> None:
        linkage = self.pick("static ", "static ", "")
        self.top.append(f"{self.template}{linkage}__global__ void clear({parameters}) {{\n  {statement}\n}}")

    def in_elements(self, calls: list[str], needs: list[str]) -> Bug:
        reader = f"for (size_t i = 1; i < $; i += 2) host[i] = host[i - 1];\nshow(host, sizeof({self.T}) * 64);"
        bug = Bug(calls, needs, self.count, "int", lambda value: f"({value}) * sizeof({self.T})", reader)
        bug.narrow = "unsigned char"
        return bug

    def in_bytes(self, calls: list[str], needs: list[str], value: str) -> Bug:
        return Bug(calls, needs, value, "size_t", lambda value: f"({value}) / sizeof({self.T})")

    def elements_as_size(self) -> Bug:
        needs = self.linear()
        return self.in_elements(self.flat_calls(), needs)

    def elements_as_width(self) -> Bug:
        needs = self.pitched()
        calls = [
            "cudaMemset2D(dev, pitch, 1, $, h);",
            "cudaMemcpy2D(dev, pitch, host, line, $, h, cudaMemcpyHostToDevice);",
            "cudaMemcpy2D(host, line, dev, pitch, $, h, cudaMemcpyDeviceToHost);",
        ]
        return self.in_elements(self.random.sample(calls, 2), needs)

    def bytes_as_width(self) -> Bug:
        needs = self.array()
        return self.in_bytes([self.array_copy("$", "1")], needs, self.scaled("w"))

    def bytes_as_offset(self) -> Bug:
        needs = self.linear()
        self.body.append("int skip = input(5);")
        place = self.pick("dev + ($)", "&dev[$]")
        call = f"cudaMemcpy({place}, host, 8 * sizeof({self.T}), cudaMemcpyHostToDevice);"
        return self.in_bytes([call], needs, self.scaled("skip"))

    def bytes_as_bound(self) -> Bug:
        needs = self.linear()
        self.kernel(f"{self.T} *data, size_t limit", "if (threadIdx.x < limit) data[threadIdx.x] = {};")
        return self.in_bytes(["clear<<<1, 256>>>(dev, $);"], needs, self.scaled(self.whole))

    def scaled_twice(self) -> Bug:
        needs = self.linear()
        bug = Bug(self.flat_calls()[:1], needs, self.scaled(self.whole), "size_t", str, "show(host, $);")
        bug.wrong = self.scaled
        return bug

    def pitch_as_index(self) -> Bug:
        needs = self.pitched()
        statement = self.pick(
            "image[blockIdx.x * step + threadIdx.x] = {};",
            "image[threadIdx.x + step /* a row */ * blockIdx.x] = {};",
            "(image + step * blockIdx.x)[threadIdx.x] = {};",
            "size_t cell = blockIdx.x * step + threadIdx.x;\n  image[cell] = {};",
            "for (unsigned y = 0; y < blockIdx.x; ++y) image += step;\n  image[threadIdx.x] = {};",
            "AT(image, step, threadIdx.x, blockIdx.x) = {};",
        )
        if "AT" in statement:
            self.top.append(f"#define AT(p, s, x, y) {self.pick('(p)[(y) * (s) + (x)]', 'p[y * s + x]')}")
        self.kernel(f"{self.T} *image, {self.pick('size_t', 'int')} step", statement)
        if self.chance(0.3):
            packed = f"{self.T} *packed;\ncudaMalloc(&packed, 8 * h * sizeof({self.T}));\nclear<<<h, 8>>>(packed, 8);"
            self.end.append(self.pick(packed, self.switched("EXTRA", packed)))
        return self.in_bytes(["clear<<<h, 64>>>(dev, $);"], [needs[0], needs[-1]], "pitch")

    def stride_as_pitch(self) -> Bug:
        needs = self.pitched()
        T = self.T
        self.kernel(f"{T} *image, size_t step", f"(({T} *)((char *)image + blockIdx.x * step))[threadIdx.x] = {{}};")
        call = "clear<<<h, 64>>>(dev, $);"
        return Bug([call], [needs[0], needs[-1]], f"pitch / sizeof({T})", "size_t", lambda it: f"{it} * sizeof({T})")

    def zero_depth(self) -> Bug:
        zero = self.pick("0", "0", "FLAT")
        if zero == "FLAT":
            self.top.append(self.pick("#define FLAT 0", "const int FLAT = 0;"))
        needs = self.array(zero)
        return Bug([self.array_copy("w", "$")], needs, zero, "int", lambda _: "1")

    def wrong_kind(self) -> Bug:
        needs = self.linear()
        self.device("other")
        self.body.append(f"size_t size = {self.scaled(self.whole)};")
        sides, wrong, right = self.pick(
            ("other, dev", "HostToDevice", "DeviceToDevice"),
            ("other, dev", "DeviceToHost", "DeviceToDevice"),
            ("dev, host", "DeviceToDevice", "HostToDevice"),
            ("host, dev", "HostToHost", "DeviceToHost"),
        )
        kind = f"cudaMemcpy{wrong}"
        if self.chance(0.3):
            self.top.append(f"#define WAY {kind}")
            self.end.append("note(WAY);")
            kind = "WAY"
        needs += [f"{self.T} *other", "size_t size"]
        bug = Bug([f"cudaMemcpy({sides}, size, $);"], needs, kind, "cudaMemcpyKind", lambda _: f"cudaMemcpy{right}")
        bug.parameter = bug.type
        return bug

    def pitch_on_host(self) -> Bug:
        needs = self.pitched()
        width = self.pick("line", "line", f"16 * sizeof({self.T})")
        call = self.pick(
            f"cudaMemcpy2D(host, $, dev, pitch, {width}, h, cudaMemcpyDeviceToHost);",
            f"cudaMemcpy2D(dev, pitch, host, $, {width}, h, cudaMemcpyHostToDevice);",
        )
        return Bug([call], needs, "pitch", "size_t", lambda _: "line")

    def address_as_data(self) -> Bug:
        needs = self.linear()
        self.body.append(f"size_t size = {self.scaled(self.whole)};")
        call = "cudaMemcpy(dev, $, size, cudaMemcpyHostToDevice);"
        value = self.pick("&host", "&(host)", "(void *)&host", "& /* all of */ host")
        bug = Bug([call], [needs[0], "size_t size"], value, "void *", lambda _: "host", "note(*(void **)$ == host);")
        bug.parameter = bug.type
        return bug

    def unset_fields(self) -> Bug:
        needs = self.array()
        start = either("", " = {}") + self.pick("", "", " /* ; */", ", *unused = nullptr")
        return Bug([self.array_copy("$", "1", start)], needs, "w", "int", str)

    def hold(self, bug: Bug) -> tuple[str, str]:
        """Stores the faulty value. Returns an expression for it, and its type."""
        form = self.pick("none", "none", "none", "local", "local", "assigned", "field", "global", "getter")
        if form == "none":
            return bug.value, bug.type
        kind = self.pick(bug.type, bug.parameter, bug.narrow or bug.type)
        if form == "local":
            self.body.append(f"{kind}{self.pick('', ' const')} held = {bug.value};")
            return "held", kind
        if form == "getter":
            self.body.append(f"auto held = [&]() -> {kind} {{ return {bug.value}; }};")
            return "held()", kind
        name = "plan.held" if form == "field" else "held"
        if form == "field":
            self.top.append(f"struct Plan {{\n  {kind} held;\n}};")
            self.body.append("Plan plan;")
        elif form == "global":
            self.top.append(f"static {kind} held;")
        else:
            self.body.append(f"{kind} held;")
        self.body.append(f"{name} = {bug.value};")
        return name, kind

    def add_bystander(self, reader: str) -> None:
        form = self.pick("plain", "fallback", "handler", "destructor", "lambda", "disabled", "macro")
        if form == "plain":
            self.end.append(reader)
        elif form == "fallback":
            self.body.append(f"if (b == 1) {{\n{reader}\nreturn;\n}}")
            self.instances.append(self.instances[0].replace("input(40), input(32)", "input(70), input(1)"))
        elif form == "handler":
            self.top.append("static void work() {\n  if (input(1)) throw 1;\n}")
            self.end.append(f"try {{\nwork();\n}} catch (int) {{\n{reader}\n}}")
        elif form == "destructor":
            self.top.append("template <class F> struct Finally {\n  F action;\n  ~Finally() { action(); }\n};")
            self.body += [f"auto last = [&] {{\n{reader}\n}};", "Finally<decltype(last)> finally{last};"]
        elif form == "lambda":
            self.end += [f"auto report = [=] {{\n{reader}\n}};", "report();"]
        elif form == "disabled":
            self.end.append(self.switched("EXTRA", reader))
        else:
            self.top.append(self.switched("EXTRA", f"#define TRACE() {' '.join(reader.split())}", "#define TRACE()"))
            self.end.append("TRACE();")

    def carry(self, bug: Bug, held: str, kind: str) -> None:
        """Takes the value to the calls."""
        calls = bug.calls if self.chance(0.25) else bug.calls[:1]
        wrong, right = bug.wrong(held), bug.right(held)
        form = self.pick("direct", "direct", "direct", "checked", "function", "overload", "lambda", "macro")
        if form == "checked" and "\n" not in calls[0] and "<<<" not in calls[0]:
            self.top.append("#define CHECK(call) do { if ((call) != cudaSuccess) note(-1); } while (0)")
            calls = [f"CHECK({call[:-1]});" for call in calls]
        if form in ("direct", "checked"):
            self.body += [call.replace("$", either(wrong, right)) for call in calls]
            return
        text = "\n".join(calls).replace("$", "value")
        first, parameter = "", bug.parameter
        if form == "lambda":
            self.body.append(f"auto send = [&]({parameter} value) {{\n{text}\n}};")
        elif form == "macro":
            self.top.append(f"#define send(value) do {{ {' '.join(text.split())} }} while (0)")
        else:
            first = "".join(re.findall(r"\w+$", need)[0] + ", " for need in bug.needs)
            head = f"{self.template}static void send({', '.join(bug.needs)}"
            if form == "overload" and kind == "int":
                parameter, right = "int", f"(int)({right})"
                self.top.append(f"{head}, size_t tag) {{\n  note(tag);\n}}")
            self.top.append(f"{head}, {parameter} value) {{\n{text}\n}}")
        self.body.append(f"send({first}{either(wrong, right)});")
        if self.chance(0.3):
            # A caller that is right, and must stay so. Only the second build has it, since it may cover for the bug.
            self.end.append(self.switched("EXTRA", f"send({first}({parameter})({bug.right(bug.value)}));"))

    def make(self) -> driver.Program:
        plant = self.pick(
            *[self.elements_as_size] * 5,
            *[self.elements_as_width, self.scaled_twice, self.pitch_as_index, self.zero_depth] * 2,
            self.bytes_as_width,
            self.bytes_as_offset,
            self.bytes_as_bound,
            self.stride_as_pitch,
            self.wrong_kind,
            self.pitch_on_host,
            self.address_as_data,
            self.unset_fields,
        )
        bug = plant()
        held, kind = self.hold(bug)
        if held != bug.value and self.chance(0.6):
            self.add_bystander(bug.reader.replace("$", held))
        self.carry(bug, held, kind)

        # The namespace keeps cuda-tidy from linking one program with the next.
        space = f"program{self.number}"
        lines = ["#include <cuda_runtime.h>", "#include <stdlib.h>", '#include "probe.h"', f"namespace {space} {{"]
        lines += [*self.top, f"{self.template}static void run(int a, int b) {{", *self.body, *self.end, "}", "}"]
        lines += ["int main() {", f"using namespace {space};", *self.instances, "return 0;", "}"]
        text = indented("\n".join(lines))
        name = f"{plant.__name__.replace('_', '-')}-{self.number}"
        builds = [(), tuple(sorted(self.switches))] if self.switches else [()]
        buggy, twin = ({f"{name}.cu": CHOICE.sub(side, text)} for side in (r"\1", r"\2"))
        return driver.Program(name, buggy, twin, builds)


def indented(text: str) -> str:
    lines, depth = [], 0
    for line in map(str.strip, text.splitlines()):
        depth = max(0, depth - line.startswith("}"))
        lines.append(line if line.startswith("#") else "  " * depth + line)
        depth += line.endswith("{") and not line.startswith("namespace")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = driver.arguments(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--first", type=int, default=0, help="the number of the first program")
    parser.add_argument("--min-edited", type=float, default=0.2, help="fail if a smaller share is edited")
    options = parser.parse_args()

    numbers = range(options.first, options.first + options.count)
    programs = [Generator(options.seed, number).make() for number in numbers]
    passed = driver.trial(programs, options)
    if sum(program.edited for program in programs) < int(options.min_edited * len(programs)):
        print(f"fewer than {options.min_edited:.0%} of the programs were edited")
        passed = False
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
