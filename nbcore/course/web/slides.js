// Starts reveal.js, fits each slide to the screen, and keeps the clicker's keys for the slides.
"use strict";
const WIDTH = 1280, HEIGHT = 720;

function fit(section) {
  const content = section.querySelector(".fit"), before = section.style.cssText;
  section.style.cssText = `display: block; width: ${WIDTH}px; height: auto`;
  const fits = () => section.offsetHeight <= HEIGHT && section.scrollWidth <= WIDTH;
  content.style.zoom = 1;
  for (let height = 500; height >= 380; height -= 10) { // a picture gives way first, so that the type keeps its size
    content.style.setProperty("--picture", `${height}px`);
    if (fits()) break;
  }
  for (let percent = 96; percent >= 30 && !fits(); percent -= 4) content.style.zoom = percent / 100;
  section.style.cssText = before;
}

// After the mouse has used a control, the keys go back to the slides. A clicker's keys always do.
const release = () => document.activeElement.closest(".panel, button, summary, a") && document.activeElement.blur();
addEventListener("pointerup", (event) => event.target.closest("select") || setTimeout(release));
addEventListener("change", (event) => event.target.matches("select") && release());
addEventListener("keydown", (event) => {
  const inPanel = document.activeElement.closest(".panel");
  if (["PageDown", "PageUp"].includes(event.key) || (inPanel && ["b", "."].includes(event.key))) {
    event.preventDefault();
    document.activeElement.blur();
  }
}, true);

const printing = location.search.includes("print-pdf");
if (printing) document.querySelectorAll("details").forEach((each) => (each.open = true));

Promise.allSettled(["nbcore", "nbcore-maths"].map((font) => document.fonts.load(`20px ${font}`))).then(() => {
  document.querySelectorAll(".slides > section").forEach(fit);
  // A fold changes a slide's height. Only the slide on show can be measured, since reveal.js hides the others.
  const refit = () => printing || fit(Reveal.getCurrentSlide());
  for (const event of ["toggle", "slidechanged"]) addEventListener(event, () => Reveal.isReady() && refit(), true);
  Reveal.initialize({
    width: WIDTH, height: HEIGHT, margin: 0.02, maxScale: 10, center: false, transition: "none", scrollActivationWidth: 0,
    hash: true, fragmentInURL: true, slideNumber: "c/t", controlsTutorial: false,
    pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, plugins: [RevealNotes],
  });
});
