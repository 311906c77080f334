// A debugging session. The page talks to it in serialized messages, the command in objects.
#include "bindings/debugger/js_host.hpp"
#include "bindings/to_js.hpp"
#include "debugger/calls.hpp"

namespace pixelstep::debugger {
namespace {

using emscripten::vecFromJSArray;

template <class T>
void read_optional(const val& object, const char* name, T& value) {
  if (!object[name].isUndefined()) value = object[name].as<T>();
}

std::vector<val> read_array(const val& object, const char* name) {
  return object[name].isUndefined() ? std::vector<val>() : vecFromJSArray<val>(object[name]);
}

class JsSession {
 public:
  explicit JsSession(val host) : host_(std::move(host)) {}

  val load(const val& bytes) {
    auto bundle = read_bundle(copy_from_js(bytes));
    if (!bundle) return make_object({{"error", val(bundle.error())}});
    const val program = make_object({{"mainPath", val(bundle->main_path)},
                                     {"arguments", to_js(bundle->arguments)},
                                     {"state", val(bundle->state)},
                                     {"sources", to_js(bundle->sources)},
                                     {"dataFiles", to_js(std::exchange(bundle->data_files, {}))}});
    session_.emplace(host_, std::move(*bundle));
    arguments_ = session_->get_bundle().arguments;
    return program;
  }

  val handle_request(const val& bytes) {
    const std::optional<Request> request = deserialize<Request>(copy_from_js(bytes));
    if (!request || !session_) {
      return copy_to_js(serialize(Response(RequestError{"No program is loaded."})));
    }
    if (const auto* run = std::get_if<RunRequest>(&*request)) arguments_ = run->arguments;
    return copy_to_js(serialize(session_->handle_request(*request)));
  }

  val create_bundle(const std::string& state, const val& data_files) const {
    Bundle bundle = session_->get_bundle();
    bundle.arguments = arguments_;
    bundle.state = state;
    bundle.data_files = read_files(data_files);
    return copy_to_js(write_bundle(bundle));
  }

  val run(const val& options) {
    RunRequest request = {.arguments = vecFromJSArray<std::string>(options["arguments"])};
    read_optional(options, "gridWidth", request.grid_width);
    read_optional(options, "gridHeight", request.grid_height);
    read_optional(options, "statementLimit", request.statement_limit);
    read_optional(options, "frameLimit", request.frame_limit);
    read_optional(options, "imageName", request.image_name);
    for (const val& input : read_array(options, "inputs")) {
      request.inputs.push_back({.name = input["name"].as<std::string>(),
                                .x = input["x"].as<double>(),
                                .y = input["y"].as<double>()});
    }
    arguments_ = request.arguments;
    const std::string error = session_->run(request);
    return error.empty() ? to_js(session_->get_trace()) : make_object({{"error", val(error)}});
  }

  val get_stop(const val& options) {
    constexpr std::array<std::string_view, 9> motions = {
        "none", "into", "over", "out", "back", "back-over", "back-out", "resume", "reverse"};
    std::string motion = "none";
    read_optional(options, "motion", motion);
    StopRequest request = {
        options["statement"].as<uint32_t>(),
        static_cast<Motion>(std::ranges::find(motions, motion) - motions.begin())};
    for (const val& expression : read_array(options, "expanded")) {
      request.expanded.push_back(expression.as<std::string>());
    }
    for (const val& item : read_array(options, "breakpoints")) {
      request.breakpoints.push_back({{item["file"].as<std::string>(), item["line"].as<int>()}});
      read_optional(item, "condition", request.breakpoints.back().condition);
    }
    return to_js(session_->get_stop(request));
  }

  val get_pixel_history(uint32_t pixel_index, uint32_t max_write_count) const {
    const PixelHistory history = session_->get_pixel_history(
        {pixel_index, max_write_count}, {.max_element_count = 64, .follows_pointers = true});
    return make_object(
        {{"writeCount", val(history.write_count)}, {"entries", to_js(history.entries)}});
  }

  val get_series(const std::string& expression) const {
    const auto series = session_->get_series({expression});
    return series ? val::array(series->values) : make_object({{"error", val(series.error())}});
  }

  val find_undefined_behavior() { return to_js(session_->find_undefined_behavior()); }

  val list_function_calls(const std::string& name, uint32_t max_count) const {
    std::vector<FunctionSummary> functions = summarize_functions(*session_);
    std::erase_if(functions, [&](const FunctionSummary& item) { return item.name != name; });
    val result = val::array();
    for (const std::vector<Call>& calls : list_calls(*session_, functions, max_count)) {
      for (const Call& call : calls) {
        result.call<void>("push", make_object({{"firstWrite", val(call.first_write)},
                                               {"writeCount", val(call.write_count)},
                                               {"callerLine", val(call.caller.line)},
                                               {"arguments", to_js(call.arguments)}}));
      }
    }
    return result;
  }

  /// The final image of a buffer, as a "png" or "bmp" file.
  val encode_image(uint32_t buffer_index, const std::string& file_format) {
    const Response response = session_->handle_request(BufferRequest{buffer_index});
    const auto* history = std::get_if<BufferHistory>(&response);
    if (!history) return val::undefined();
    const ImageInfo& info = session_->get_trace().image;
    Image image(info.width, info.height);
    std::ranges::copy(replay_writes(*history, history->writes.size()), &image.get_view()[{0, 0}]);
    return encode_to_js(image, file_format);
  }

 private:
  JsHost host_;
  std::optional<Session> session_;
  std::vector<std::string> arguments_;  ///< of the latest run
};

}  // namespace

EMSCRIPTEN_BINDINGS(session) {
  emscripten::class_<JsSession>("Session")
      .constructor<val>()
      .function("load", &JsSession::load)
      .function("handleRequest", &JsSession::handle_request)
      .function("createBundle", &JsSession::create_bundle)
      .function("run", &JsSession::run)
      .function("getStop", &JsSession::get_stop)
      .function("getPixelHistory", &JsSession::get_pixel_history)
      .function("getSeries", &JsSession::get_series)
      .function("findUndefinedBehavior", &JsSession::find_undefined_behavior)
      .function("listCalls", &JsSession::list_function_calls)
      .function("encodeImage", &JsSession::encode_image);
  register_js_bytes_type();
}

}  // namespace pixelstep::debugger
