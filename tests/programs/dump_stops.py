"""Run by gdb in a directory with stops.json: stops at each entry, and writes states.json."""

import json

import gdb


def convert_value(value):
    """Returns numbers, lists and dictionaries; None for what is not compared, such as addresses."""
    value_type = value.type.strip_typedefs()
    name = value_type.unqualified().name or ""
    if value_type.code == gdb.TYPE_CODE_REF:
        return convert_value(value.referenced_value())
    if value_type.code == gdb.TYPE_CODE_FLT:
        return float(value)
    if value_type.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM):
        return int(value)
    if value_type.code == gdb.TYPE_CODE_ARRAY:
        return [convert_value(value[i]) for i in range(min(value_type.range()[1] + 1, 16))]
    if name.startswith("std::vector<"):
        begin, end = value["_M_impl"]["_M_start"], value["_M_impl"]["_M_finish"]
        return [convert_value(begin[i]) for i in range(min(int(end - begin), 16))]
    if name.startswith("std::array<"):
        return convert_value(value["_M_elems"])
    if "basic_string<" in name:
        return value["_M_dataplus"]["_M_p"].string()
    if value_type.code != gdb.TYPE_CODE_STRUCT or name.startswith("std::"):
        return None
    members = {}
    for field in value_type.fields():
        if field.is_base_class:
            members.update(convert_value(value[field]))
        elif not field.artificial:
            members[field.name] = convert_value(value[field])
    return members


def convert_frame(frame):
    """Lists the variables in scope that are parameters, or are declared above the current line."""
    line = frame.find_sal().line
    variables = {}
    block = frame.block()
    while block.function or not block.is_static:
        for symbol in block:
            is_declared = symbol.is_argument or (symbol.is_variable and 0 < symbol.line < line)
            if is_declared and not symbol.name.startswith("__"):
                variables.setdefault(symbol.name, convert_value(symbol.value(frame)))
        if block.function:
            break
        block = block.superblock
    return {"function": frame.name(), "line": line, "variables": variables}


states = []
gdb.execute("starti")
with open("stops.json") as file:
    stops = json.load(file)
for stop in stops:
    breakpoint = gdb.Breakpoint(f"{stop['file']}:{stop['line']}")
    breakpoint.ignore_count = stop["hitCount"] - 1
    gdb.execute("continue")
    breakpoint.delete()
    frames = []
    frame = gdb.newest_frame()
    while frame:
        frames.append(convert_frame(frame))
        frame = frame.older()
    states.append(frames)
with open("states.json", "w") as file:
    json.dump(states, file)
