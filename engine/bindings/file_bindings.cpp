// Bindings that open and encode files for a player; only the full module includes them. Each
// `open_` function returns an error message, which is empty on success.
#include "bindings/loader_bindings.hpp"
#include "core/text.hpp"
#include "formats/image/image_reader.hpp"
#include "mistakes/pixels_mistakes.hpp"
#include "player/player.hpp"

namespace pixelstep {
namespace {

std::string open_model(Player& player, ModelLoader& loader) {
  auto model = loader.take_result();
  if (!model) return model.error();
  player.session.open_files({.model = std::make_shared<Model>(std::move(*model))});
  return {};
}

std::string open_image(Player& player, const std::string& name, const emscripten::val& bytes) {
  DecodeResult image = decode_image(extend_unpadded_bmp(copy_js_bytes(bytes)));
  if (!image) return format_text("{} {}.", quote_text(name), image.error());
  player.session.open_files(
      {.image = std::make_shared<Image>(std::move(*image)), .image_name = name});
  return {};
}

std::string get_model_warnings(Player& player) {
  const Model* model = player.session.get_files().model.get();
  return model ? format_errors(model->warnings) : "";
}

JsBytes encode_image(Player& player, const std::string& file_format, bool raw) {
  return encode_to_js(raw ? player.session.get_displayed_image() : player.ui.get_framebuffer(),
                      file_format);
}

}  // namespace

EMSCRIPTEN_BINDINGS(files) {
  bind_loader()
      .function("getMissingFileName", &ModelLoader::get_missing_path)
      .function(
          "addFile", +[](ModelLoader& loader, const emscripten::val& file) {
            loader.add_file(parse_file_info(file));
          });
  emscripten::function("openModel", &open_model);
  emscripten::function("openImage", &open_image);
  emscripten::function("encodeImage", &encode_image);
  emscripten::function("getModelWarnings", &get_model_warnings);
}

}  // namespace pixelstep
