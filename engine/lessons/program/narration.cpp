#include "core/text.hpp"
#include "lessons/program/program_lesson.hpp"
#include "lessons/program/text_parameters.hpp"

namespace pixelstep::program {
namespace {

/// A compiler's message can be a page long. The source panel has all of it.
std::string shorten_message(std::string_view message) {
  constexpr size_t max_length = 240;
  size_t length = std::min({message.find('\n'), message.size(), max_length});
  while (length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  std::string text = sanitize_text(message.substr(0, length));
  if (length < message.size()) return text + "…";
  return text.ends_with('.') ? text : text + ".";
}

/// Returns why there is no run of the displayed sources, or an empty string.
std::string narrate_failure(const ProgramState& program) {
  if (const std::string error = program.get_error(); !error.empty())
    return colorize(ColorRole::warning, error);
  const LoadResult& result = program.get_program();
  if (program.is_loading() || result.is_built) return {};
  if (result.sources.empty() && result.diagnostics.empty())
    return "No program is open. Drop its directory or its files here.";
  const auto error = std::ranges::find(result.diagnostics, "error", &Diagnostic::severity);
  if (error == result.diagnostics.end()) {
    const std::string paths = join_list({result.main_paths.begin(), result.main_paths.end()});
    return format_text("Several files define main. Choose the one to run: {}",
                       shorten_message(paths));
  }
  const std::string title = error->location.file.empty()
                                ? "Build error"
                                : format_text("Error at {}", format_location(error->location));
  return format_text("{}: {}{}", colorize(ColorRole::warning, title),
                     shorten_message(error->message),
                     program.get_trace() ? " The image is from the last successful build." : "");
}

std::string narrate_end(const debugger::Trace& trace) {
  const std::string ending =
      trace.end.kind == debugger::EndKind::frame_limit
          ? "The program was stopped at the frame limit"
          : format_text("The program exited with code {}", trace.end.exit_code);
  const std::string totals =
      format_text("{} after {}", ending, format_count(trace.statement_count, "statement"));
  if (trace.image.width > 0) {
    return format_text(
        "{} and {}.", totals,
        format_count(static_cast<double>(trace.framebuffer.writes.size()), "pixel write"));
  }
  return totals +
         ", but no image was found. It can write a BMP, TGA, PNG or PPM to a file or to standard "
         "output, present one through SDL2, or call set_pixel of pixelstep.h.";
}

std::string format_frame(const debugger::Frame& frame) {
  return format_text("{} at {}", colorize(ColorRole::accent, sanitize_text(frame.function)),
                     format_location(frame.location));
}

std::string narrate_write(std::string_view subject, const debugger::PixelWrite& write,
                          Pixel pixel) {
  return format_text("{} writes {} to pixel {}.", subject, format_hex_color(write.color),
                     format_pair(pixel.x, pixel.y));
}

}  // namespace

std::string ProgramLesson::narrate_position() const {
  if (const std::string label = program_.get_label(); !label.empty())
    return label + "… Your source stays on this computer.";
  if (std::string failure = narrate_failure(program_); !failure.empty()) return failure;
  const debugger::Trace* trace = program_.get_trace();
  if (!trace) return "Loading the program…";
  if (program_.is_at_fault()) {
    const std::string title = format_text("Stopped at {}", format_location(trace->end.location));
    return format_text("{}. {} You can step back from here.", colorize(ColorRole::warning, title),
                       program_.is_interrupted()
                           ? format_text("You stopped the run after {}.",
                                         format_count(trace->statement_count, "statement"))
                           : shorten_message(trace->end.message));
  }
  if (program_.get_statement() == trace->statement_count ||
      (!program_.is_at_statement() && program_.get_writes().empty()))
    return narrate_end(*trace);

  const debugger::Stop* stop = program_.get_stop();
  const bool has_frames = stop && !stop->frames.empty() && !program_.is_stop_outdated();
  if (program_.is_at_statement()) {
    std::string counts = format_text("{} of {} done.", program_.get_statement(),
                                     format_count(trace->statement_count, "statement"));
    if (!has_frames) return counts;
    return format_text(stop->is_return ? "A call has returned to {}. {}" : "About to run {}. {}",
                       format_frame(stop->frames[0]), counts);
  }
  const int step = program_.get_step();
  if (step == 0) return "Nothing is drawn yet. Go to the next pixel, or step into the code.";

  const debugger::PixelWrite& write = program_.get_writes()[step - 1];
  std::string text = narrate_write(
      has_frames ? format_frame(stop->frames[stop->drawing_frame_index]) : "The program", write,
      program_.get_pixel(write));
  if (step == std::ssize(program_.get_writes()) && trace->end.message.empty())
    text += " " + narrate_end(*trace);
  return text;
}

Explanation ProgramLesson::explain_initial_state(int /*step_count*/) const {
  return {.narration = narrate_position()};
}

/// The variables are the step table's. The program's own are only known for the current step.
Explanation ProgramLesson::explain_write(int step) const {
  const debugger::PixelWrite& write = program_.get_writes()[step - 1];
  Explanation explanation;
  explanation.narration = step == program_.get_step()
                              ? narrate_position()
                              : narrate_write("The program", write, program_.get_pixel(write));
  explanation.add_row("Write")
      .add_number("x", program_.get_pixel(write).x)
      .add_number("y", program_.get_pixel(write).y)
      .add_color("color", write.color)
      .add_number("statement", write.statement);
  const auto* series = program_.queries.get_result<debugger::Series>(QueryKind::series);
  if (series && series->values.size() == program_.get_writes().size())
    explanation.add_number("chart", series->values[step - 1]);
  return explanation;
}

}  // namespace pixelstep::program
