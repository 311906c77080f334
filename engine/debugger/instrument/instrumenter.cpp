#include "debugger/instrument/instrumenter.hpp"

#include <algorithm>
#include <ranges>

#include "debugger/instrument/unit_context.hpp"

namespace pixelstep::debugger {
namespace {

constexpr std::string_view hook_declarations = R"(
declare void @pixelstep_enter(i32, i32)
declare void @pixelstep_leave()
declare void @pixelstep_line(i32, i32)
declare void @pixelstep_loop(i32, i32)
declare void @pixelstep_iteration(i32, i32)
declare void @pixelstep_declare(i32, ptr)
declare void @pixelstep_declare_late(i32, ptr)
declare void @pixelstep_allocate(ptr, i32, i32)
declare void @pixelstep_release_frame()
declare void @pixelstep_check_i32(i32, i32, i32)
declare void @pixelstep_check_i64(i64, i64, i32)
declare void @pixelstep_check_float_division(float, float)
declare void @pixelstep_check_double_division(double, double)
declare void @pixelstep_check_conversion(double, i32)
declare void @pixelstep_check_index(ptr, i32, i32, i32)
declare void @pixelstep_check_vector(ptr, i32, i32, i32)
declare void @pixelstep_check_pointer(ptr, ptr, i32)
declare i32 @pixelstep_truncate_i32(double)
declare i64 @pixelstep_truncate_i64(double)
)";

/// Resolves `.` and `..`, and makes `path` relative to /project. Empty if it is outside.
std::string get_project_path(std::string_view path) {
  std::vector<std::string_view> names;
  for (const auto part : path | std::views::split('/')) {
    const std::string_view name(part);
    if (name == ".." && !names.empty()) {
      names.pop_back();
    } else if (!name.empty() && name != ".") {
      names.push_back(name);
    }
  }
  std::string result;
  if (names.empty() || names[0] != "project") return result;
  for (const std::string_view name : names | std::views::drop(1)) {
    if (!result.empty()) result += '/';
    result += name;
  }
  return result;
}

/// Splits off the trailing attachments of `line`, each of the form `, !name !12`.
Instruction parse_instruction(const MetadataTable& metadata, std::string_view line) {
  Instruction instruction = {line.substr(std::min(line.find_first_not_of(' '), line.size()))};
  std::string_view& text = instruction.text;
  while (!text.empty() && text.back() >= '0' && text.back() <= '9') {
    const size_t position = text.rfind(", !");
    if (position == text.npos || text.find('"', position) != text.npos) break;
    const std::string_view attachment = text.substr(position + 2);
    if (attachment.starts_with("!dbg ")) {
      instruction.location = metadata.find_node(attachment.substr(5));
    }
    text = text.substr(0, position);
  }
  return instruction;
}

bool is_user_function(UnitContext& context, const MetadataNode& subprogram) {
  return subprogram && context.find_file(subprogram) != no_index &&
         !subprogram.has_flag("DIFlagArtificial") && !subprogram.has_flag("DIFlagThunk") &&
         !subprogram.get_string("name").starts_with("__cxx_global");
}

/// WebAssembly checks signatures, so `void main()` and a `main` with an environment parameter are
/// renamed, and called from a standard one. Returns the function's new header.
std::string adapt_main(UnitContext& context, std::string_view header) {
  const std::string_view name = take_until(header.substr(header.find('@')), "(");
  if (name != "@main" && name != "@__main_argc_argv") return std::string(header);
  const std::string_view parameters = take_until(skip_past(header, "("), ")");
  const size_t count =
      parameters.empty() ? 0 : std::min<size_t>(split_operands(parameters).size(), 3);
  const bool returns_void = header.contains("void @");
  if (!returns_void && count % 2 == 0) return std::string(header);
  constexpr std::array arguments = {"", "i32 %count", "i32 %count, ptr %values",
                                    "i32 %count, ptr %values, ptr @pixelstep.environment"};
  context.emit({"@pixelstep.environment = private global ptr null"});
  context.emit({"define i32 @__main_argc_argv(i32 %count, ptr %values) {"});
  context.emit({returns_void ? "call void" : "%code = call i32", " @pixelstep.main(",
                arguments[count], ")\nret i32 ", returns_void ? "0" : "%code", "\n}"});
  return std::string(header).replace(header.find(name), name.size(), "@pixelstep.main");
}

void emit_function(UnitContext& context, std::string_view header,
                   std::span<const Instruction> body) {
  const MetadataNode subprogram = context.metadata.find_node(skip_past(header, " !dbg "));
  context.emit({header.substr(0, std::min(header.find(" !dbg "), header.size() - 2)), " {"});
  if (is_user_function(context, subprogram)) {
    instrument_function(context, subprogram, body);
  } else {
    for (size_t index = 0; index < body.size(); ++index) {
      if (!body[index].text.starts_with("#dbg_")) emit_instruction(context, body, index, false);
    }
  }
  context.emit({"}"});
}

/// Describes the user's globals, and emits the table of their addresses. `symbols` has the IR name
/// of each global with storage, by the ID of its DIGlobalVariableExpression.
void emit_globals(UnitContext& context, const std::map<uint32_t, std::string_view>& symbols) {
  std::string table = "ptr null";
  uint32_t slot_count = 1;
  for (uint32_t id = 0; id < context.metadata.get_node_count(); ++id) {
    const MetadataNode node = context.metadata.find_node(id);
    if (node.get_kind() != "DIGlobalVariableExpression") continue;
    const MetadataNode variable = node.get_node("var");
    const std::string_view constant = skip_past(node.get_field("expr"), "DW_OP_constu, ");
    const auto symbol = symbols.find(id);
    const uint32_t file = context.find_file(variable);
    if (file == no_index || variable.get_field("name").empty()) continue;
    if (symbol == symbols.end() && constant.empty()) continue;
    const MetadataNode scope = variable.get_node("scope");
    GlobalVariable& global = context.info.globals.emplace_back(GlobalVariable{
        .name = get_qualified_name(variable),
        .type = context.types.import_type(variable.get_node("type")),
        .file = file,
        .line = static_cast<int>(variable.get_integer("line")),
        .function = scope.get_kind() == "DISubprogram" ? get_function_name(scope) : "",
        .unit = context.unit,
        .constant_bits = static_cast<uint64_t>(parse_integer(constant))});
    if (symbol == symbols.end()) continue;
    global.slot = slot_count++;
    table.append(", ptr ").append(symbol->second);
  }
  context.emit({"@", get_address_table_name(context.unit), " = constant [",
                std::to_string(slot_count), " x ptr] [", table, "]"});
}

}  // namespace

uint32_t UnitContext::find_file(const MetadataNode& node) {
  const MetadataNode file = node.get_node("file");
  if (!file) return no_index;
  const auto [entry, is_new] = file_indices.emplace(file.get_id(), no_index);
  if (is_new) {
    const std::string name = file.get_string("filename");
    const std::string path =
        get_project_path(name.starts_with('/') ? name : file.get_string("directory") + "/" + name);
    if (sources.contains(path)) {
      entry->second = static_cast<uint32_t>(info.files.size());
      info.files.push_back(path);
    }
  }
  return entry->second;
}

void UnitContext::emit(std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) output += part;
  output += '\n';
}

InstrumentedUnit instrument_unit(std::string_view ir, uint32_t unit, const SourceTexts& sources) {
  UnitContext context = {unit, sources};
  std::vector<std::string_view> lines;
  for (const auto part : ir | std::views::split('\n')) {
    const std::string_view line(part);
    if (line.starts_with('!')) {
      context.metadata.add_line(line);
    } else if (!line.empty() && !line.starts_with(';')) {
      lines.push_back(line);
    }
  }
  std::map<uint32_t, std::string_view> global_symbols;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    if (line.starts_with("define ")) {
      std::vector<Instruction> body;
      while (++index < lines.size() && lines[index] != "}") {
        // A switch lists its cases on further lines.
        const char* begin = lines[index].data();
        if (lines[index].starts_with("  switch ")) {
          while (!lines[index].starts_with("  ]")) ++index;
        }
        const std::string_view text(begin, lines[index].data() + lines[index].size());
        body.push_back(parse_instruction(context.metadata, text));
      }
      emit_function(context, adapt_main(context, line), body);
    } else if (line.starts_with("declare !dbg ")) {
      context.emit({"declare ", skip_past(skip_past(line, "!dbg "), " ")});
    } else {
      const Instruction declaration = parse_instruction(context.metadata, line);
      if (declaration.location && !line.contains(" thread_local ")) {
        global_symbols[declaration.location.get_id()] = take_until(line, " ");
      }
      context.emit({declaration.text});
    }
  }
  emit_globals(context, global_symbols);
  context.output += hook_declarations;
  return {std::move(context.output), std::move(context.info)};
}

}  // namespace pixelstep::debugger
