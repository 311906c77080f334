// Inserts the hooks of one user function: its frame, its variables' addresses and its statements.
#include <algorithm>
#include <set>

#include "debugger/guest/abi.h"
#include "debugger/instrument/unit_context.hpp"

namespace pixelstep::debugger {
namespace {

using std::to_string;

/// Outside `main`, a smaller local is not taken for an image: such arrays fill inner loops.
constexpr uint32_t min_local_buffer_size = 256;

bool is_label(std::string_view text) { return take_until(text, " ").ends_with(':'); }

int get_line(const Instruction& instruction) {
  return static_cast<int>(instruction.location.get_integer("line"));
}

/// The source text from a line and column on, both counted from 1.
std::string_view seek_source(std::string_view text, int64_t line, int64_t column) {
  for (; line > 1; --line) text = skip_past(text, "\n");
  return text.substr(std::min<size_t>(std::max<int64_t>(column, 1) - 1, text.size()));
}

class FunctionInstrumenter {
 public:
  FunctionInstrumenter(UnitContext& context, const MetadataNode& subprogram,
                       std::span<const Instruction> body)
      : context_(context), subprogram_(subprogram), body_(body) {
    function_ = {.name = get_function_name(subprogram),
                 .file = context.find_file(subprogram),
                 .line = static_cast<int>(subprogram.get_integer("line")),
                 .entry_site = static_cast<uint32_t>(context.info.sites.size()),
                 .scope_parents = {0}};
  }

  void instrument() {
    size_t index = 0;
    for (;
         index < body_.size() && body_[index].text.contains(" = alloca ") && !body_[index].location;
         ++index) {
      context_.emit({body_[index].text});
    }
    read_declarations(index);
    find_loops();
    emit_prologue();
    for (; index < body_.size(); ++index) emit_with_hooks(index);
    function_.site_count = context_.info.sites.size() - function_.entry_site;
    function_.has_loop = !loops_.empty();
    context_.info.functions.push_back(std::move(function_));
  }

 private:
  struct Declaration {
    std::string_view address;          ///< an IR value
    std::string_view late_definition;  ///< its instruction, unless it exists on entry
  };

  struct Loop {
    MetadataNode location;
    bool is_single_line = false;
  };

  uint32_t import_scope(const MetadataNode& node) {
    if (!node || node.get_kind() == "DISubprogram") return 0;
    if (const auto known = scopes_.find(node.get_id()); known != scopes_.end()) {
      return known->second;
    }
    const uint32_t parent = import_scope(node.get_node("scope"));
    if (node.get_kind() != "DILexicalBlock") return parent;
    function_.scope_parents.push_back(parent);
    return scopes_[node.get_id()] = function_.scope_parents.size() - 1;
  }

  /// Whether `instruction` is this function's own, and not inlined from an `always_inline` one.
  static bool is_own(const Instruction& instruction) {
    return instruction.location.get_field("inlinedAt").empty();
  }

  void read_declarations(size_t first_index) {
    std::map<std::string_view, std::string_view> definitions;
    for (size_t index = first_index; index < body_.size(); ++index) {
      const std::string_view text = body_[index].text;
      if (text.starts_with('%')) definitions[take_until(text, " ")] = text;
      if (!text.starts_with("#dbg_declare(ptr %")) continue;
      const std::vector<std::string_view> operands = split_operands(skip_past(text, "(ptr "));
      const MetadataNode node = context_.metadata.find_node(operands[1]);
      const bool is_indirect = operands[2] == "!DIExpression(DW_OP_deref)";
      if (operands[2] != "!DIExpression()" && !is_indirect) continue;
      const std::string name = node.get_string("name");
      TypeIndex type = context_.types.import_type(node.get_node("type"));
      if (is_indirect) {
        std::vector<Type>& types = context_.info.types;
        types.push_back({TypeKind::reference, types[type].name, 4, type});
        type = types.size() - 1;
      }
      function_.variables.push_back(
          {.name = name,
           .type = type,
           .scope = import_scope(node.get_node("scope")),
           .line = static_cast<int>(node.get_integer("line")),
           .is_parameter = !node.get_field("arg").empty(),
           .is_artificial = name.empty() || (node.has_flag("DIFlagArtificial") && name != "this")});
      declaration_indices_[index] = declarations_.size();
      declarations_.push_back({operands[0], definitions[operands[0]]});
    }
  }

  /// Whether a statement can begin at `instruction`. The jumps that close blocks are not
  /// statements, but those that the user wrote are.
  bool begins_statement(const Instruction& instruction) {
    const std::string_view text = instruction.text;
    if (get_line(instruction) == 0 || text.contains(" = phi ") || !is_own(instruction))
      return false;
    if (!text.starts_with("br label")) return true;
    const uint32_t file = context_.find_file(instruction.location.get_node("scope"));
    if (file == no_index) return false;
    const std::string_view source =
        seek_source(context_.sources.find(context_.info.files[file])->second, get_line(instruction),
                    instruction.location.get_integer("column"));
    return source.starts_with("break") || source.starts_with("continue") ||
           source.starts_with("return") || source.starts_with("goto");
  }

  /// Finds the labels that a later branch jumps back to.
  void find_loops() {
    std::map<std::string_view, size_t> labels;
    for (size_t index = 0; index < body_.size(); ++index) {
      const std::string_view text = body_[index].text;
      is_statement_.push_back(begins_statement(body_[index]));
      if (is_label(text)) labels[take_until(text, ":")] = index;
      if (!text.starts_with("br ")) continue;
      for (auto rest = skip_past(text, "label %"); !rest.empty();
           rest = skip_past(rest, "label %")) {
        if (const auto label = labels.find(take_until(rest, ",")); label != labels.end()) {
          loops_[label->second] = describe_loop(label->second, index);
        }
      }
    }
  }

  Loop describe_loop(size_t header_index, size_t branch_index) const {
    Loop loop = {{}, true};
    for (size_t index = header_index; index <= branch_index; ++index) {
      if (!is_statement_[index]) continue;
      if (!loop.location) loop.location = body_[index].location;
      loop.is_single_line &= get_line(body_[index]) == loop.location.get_integer("line");
    }
    if (!loop.location) loop.location = body_[branch_index].location;
    return loop;
  }

  uint32_t add_site(const MetadataNode& scope, int line) {
    // A declaration precedes its initializer, so the variables of a line that is only beginning
    // have no value yet.
    uint32_t declared_count = declared_count_;
    const bool is_new_line = visited_lines_.insert(line).second;
    while (is_new_line && declared_count > 0 &&
           !function_.variables[declared_count - 1].is_parameter &&
           function_.variables[declared_count - 1].line == line) {
      --declared_count;
    }
    const uint32_t file = context_.find_file(scope);
    std::vector<Site>& sites = context_.info.sites;
    sites.push_back({static_cast<uint32_t>(context_.info.functions.size()),
                     file == no_index ? function_.file : file, line, import_scope(scope),
                     declared_count});
    return context_.unit << guest_unit_shift | (sites.size() - 1);
  }

  void emit_statement(std::string_view hook, const MetadataNode& location) {
    current_line_ = static_cast<int>(location.get_integer("line"));
    const uint32_t site_id = add_site(location.get_node("scope"), current_line_);
    context_.emit({"call void @pixelstep_", hook, "(i32 ", to_string(site_id), ", i32 ",
                   to_string(current_line_), ")"});
  }

  void emit_prologue() {
    const uint32_t site_id = add_site(subprogram_, function_.line);
    visited_lines_.clear();
    context_.emit({"call void @pixelstep_enter(i32 ", to_string(site_id), ", i32 ",
                   to_string(declarations_.size()), ")"});
    for (size_t index = 0; index < declarations_.size(); ++index) {
      const Declaration& declaration = declarations_[index];
      const bool is_late = !declaration.late_definition.empty();
      context_.emit({"call void @pixelstep_declare(i32 ", to_string(index), ", ptr ",
                     is_late ? "null" : declaration.address, ")"});
      has_buffers_ |= is_buffer(index);
    }
  }

  /// Whether a variable is large enough to hold an image.
  bool is_buffer(size_t index) const {
    const LocalVariable& variable = function_.variables[index];
    const uint32_t min_size =
        function_.name == "main" ? uint32_t{guest_min_block_size} : min_local_buffer_size;
    const TypeKind kind = context_.info.resolve(variable.type).kind;
    return declarations_[index].late_definition.contains(" = alloca ") ||
           (!variable.is_parameter && (kind == TypeKind::array || kind == TypeKind::structure) &&
            context_.info.get_size(variable.type) >= min_size);
  }

  void emit_declaration(size_t index) {
    const Declaration& declaration = declarations_[index];
    declared_count_ = index + 1;
    if (!declaration.late_definition.empty()) {
      context_.emit({"call void @pixelstep_declare_late(i32 ", to_string(index), ", ptr ",
                     declaration.address, ")"});
    }
    if (!is_buffer(index)) return;
    std::string size = to_string(context_.info.get_size(function_.variables[index].type));
    const auto operands = split_operands(skip_past(declaration.late_definition, " = alloca "));
    if (operands.size() == 3) {
      const std::string end = context_.create_temporary();
      size = context_.create_temporary();
      context_.emit({end, " = getelementptr ", operands[0], ", ptr null, ", operands[1]});
      context_.emit({size, " = ptrtoint ptr ", end, " to i32"});
    }
    context_.emit({"call void @pixelstep_allocate(ptr ", declaration.address, ", i32 ", size,
                   ", i32 ", to_string(index + 1), ")"});
  }

  void emit_with_hooks(size_t index) {
    const Instruction& instruction = body_[index];
    if (instruction.text.starts_with("#dbg_")) {
      const auto declaration = declaration_indices_.find(index);
      if (declaration != declaration_indices_.end()) emit_declaration(declaration->second);
      return;
    }
    if (is_label(instruction.text)) {
      context_.emit({instruction.text});
      current_line_ = 0;
      const auto loop = loops_.find(index);
      if (loop != loops_.end() && loop->second.location.get_integer("line") != 0) {
        pending_loop_ = &loop->second;
      }
      return;
    }
    if (pending_loop_ && !instruction.text.contains(" = phi ")) {
      emit_statement(pending_loop_->is_single_line ? "iteration" : "loop", pending_loop_->location);
      pending_loop_ = nullptr;
    }
    if (is_statement_[index] && get_line(instruction) != current_line_) {
      emit_statement("line", instruction.location);
    }
    if (instruction.text.starts_with("ret ")) {
      if (has_buffers_) context_.emit({"call void @pixelstep_release_frame()"});
      context_.emit({"call void @pixelstep_leave()"});
    }
    emit_instruction(context_, body_, index, true);
  }

  UnitContext& context_;
  MetadataNode subprogram_;
  std::span<const Instruction> body_;
  Function function_;
  std::vector<Declaration> declarations_;         ///< parallel to `function_.variables`
  std::map<size_t, size_t> declaration_indices_;  ///< by instruction index
  std::map<uint32_t, uint32_t> scopes_;           ///< by metadata ID
  std::map<size_t, Loop> loops_;                  ///< by the instruction index of the header
  std::vector<bool> is_statement_;
  std::set<int> visited_lines_;
  const Loop* pending_loop_ = nullptr;
  uint32_t declared_count_ = 0;
  int current_line_ = 0;
  bool has_buffers_ = false;
};

}  // namespace

void instrument_function(UnitContext& context, const MetadataNode& subprogram,
                         std::span<const Instruction> body) {
  FunctionInstrumenter(context, subprogram, body).instrument();
}

}  // namespace pixelstep::debugger
