// The script of the example post: a link such as <a href="#gentle" data-step="5"> sets a figure's
// step.
for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-step]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const figure = document.querySelector(link.hash);
    figure?.setAttribute("step", link.dataset.step as string);
    figure?.scrollIntoView({ block: "nearest" });
  });
}
