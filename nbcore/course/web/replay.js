// Replays the frames that Python drew. It calculates nothing of its own.
"use strict";
const phone = matchMedia("screen and (max-width: 760px)");

const home = document.currentScript.src;

// Data comes as scripts, since a page on a disk may not fetch files.
function load(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(address, home), onerror: reject });
    script.onload = () => resolve(Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0)));
    document.head.append(script);
  }).then((bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
}

// Most marks stay as they are in a drag, and the browser need not lay those out or paint them again.
function swap(svg, viewBox, marks) {
  if (svg.getAttribute("viewBox") !== viewBox) svg.setAttribute("viewBox", viewBox);
  const before = svg.marks?.length === marks.length ? svg.marks : null;
  if (before) {
    const changed = [...marks.keys()].filter((at) => before[at] !== marks[at]);
    const fresh = Object.assign(svg.cloneNode(), { innerHTML: changed.map((at) => marks[at]).join("") });
    const nodes = [...svg.children];
    for (const at of changed) nodes[at].replaceWith(fresh.firstChild);
  } else {
    svg.innerHTML = marks.join("");
  }
  svg.marks = marks;
}

function replay(figure) {
  const { dials, buttons, split, files, lost } = JSON.parse(figure.dataset.plan);
  const form = figure.querySelector("form");
  const inputs = dials.map((dial, number) => form.elements[`dial${number}`]);
  const at = dials.map((dial) => dial.start);
  const property = { menu: "selectedIndex", range: "valueAsNumber", toggle: "checked" };
  const place = (from, to) => at.slice(from, to).reduce((sum, each, i) => sum * dials[from + i].names.length + each, 0);
  const loaded = new Map();

  function showControls() {
    dials.forEach((dial, number) => {
      const input = inputs[number], isWord = at[number] >= dial.names.length - dial.words.length;
      if (!isWord) input[property[dial.kind]] = at[number];
      input.classList.toggle("faded", isWord);
      if (dial.kind === "range") input.nextElementSibling.value = input.ariaValueText = dial.names[at[number]];
    });
  }

  // A screen reader hears where a drag ends, and not each frame on the way.
  let announcing;
  function announce(summary) {
    clearTimeout(announcing);
    announcing = setTimeout(() => (figure.querySelector(".spoken").textContent = summary), 400);
  }

  function draw() {
    const layout = phone.matches && figure.querySelector(".narrow") ? "narrow" : "wide";
    const address = `${files}${layout}-${place(0, split)}.js`, file = loaded.get(address);
    figure.classList.toggle("waiting", !file);
    if (file) {
      const [width, height, summary, ...marks] = file.frames[place(split, dials.length)];
      const svg = figure.querySelector(`.${layout} svg`);
      if (svg.ariaLabel !== summary) announce(summary);
      svg.ariaLabel = summary;
      swap(svg, `0 0 ${width} ${height}`, marks.map((mark) => file.marks[mark]));
      delete figure.dataset.lost;
    } else if (!loaded.has(address)) {
      if (loaded.size > 5) loaded.delete(loaded.keys().next().value); // a phone has little memory
      loaded.set(address, null);
      load(address).then((found) => loaded.set(address, found)).then(draw, () => {
        loaded.delete(address);
        figure.dataset.lost = lost;
      });
    }
  }

  function move(positions) {
    Object.assign(at, positions);
    showControls();
    draw();
  }

  function moveByHand(positions) {
    move(positions);
    dispatchEvent(new Event("moved"));
  }

  inputs.forEach((input, number) => {
    input.oninput = () => moveByHand({ [number]: +input[property[dials[number].kind]] });
    // A finger that lands on a slider moves it at once. If the finger then scrolls the page, that move is taken back.
    let before;
    input.onpointerdown = () => (before = at[number]);
    input.onpointercancel = () => moveByHand({ [number]: before });
  });
  form.querySelectorAll("button").forEach((button, number) => {
    const { by, moves } = buttons[number];
    button.onclick = () => moveByHand(moves[by === null ? 0 : at[by]]);
  });
  form.onsubmit = (event) => event.preventDefault();
  form.addEventListener("pointerenter", () => loaded.size || (draw(), figure.classList.remove("waiting")));
  phone.addEventListener("change", () => loaded.size && draw());
  Object.assign(figure, { at, move });
  showControls();
  form.hidden = false;
}

document.querySelectorAll("figure.panel").forEach(replay);

// A formula or a table that is a little too wide for a phone shrinks, rather than scroll.
for (const box of document.querySelectorAll("main :is(.formula, .output):not(:has(figure))")) {
  const share = box.clientWidth / box.scrollWidth;
  if (share < 1) box.firstElementChild.style.zoom = Math.max(share - 0.02, 0.7);
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("main details:not([open])");
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
