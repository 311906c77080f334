// The script of embed.html: opens the state in the URL fragment.
import "../pixelstep.js";

// A figure that fails to start displays the error itself.
const openLocation = () =>
  document
    .querySelector("pixel-step")
    ?.open(location.hash)
    .catch(() => {});

addEventListener("hashchange", openLocation);
openLocation();
