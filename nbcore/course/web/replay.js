// Replays the frames that Python drew, and looks up the replies that Python gave. It calculates nothing of its own.
"use strict";
const phone = matchMedia("screen and (max-width: 760px)");

// Frames come as scripts, since a page on a disk may not fetch files.
function load(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address, onerror: reject });
    script.onload = () => resolve(Uint8Array.from(atob(script.frames), (letter) => letter.charCodeAt(0)));
    document.head.append(script);
  }).then((bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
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

  function draw() {
    const layout = phone.matches && figure.querySelector(".narrow") ? "narrow" : "wide";
    const address = `${files}${layout}-${place(0, split)}.js`, file = loaded.get(address);
    figure.classList.toggle("waiting", !file);
    if (file) {
      const [width, height, summary, ...marks] = file.frames[place(split, dials.length)];
      const svg = figure.querySelector(`.${layout} svg`);
      svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
      svg.setAttribute("aria-label", summary);
      svg.innerHTML = marks.map((mark) => file.marks[mark]).join("");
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

  inputs.forEach((input, number) => (input.oninput = () => move({ [number]: +input[property[dials[number].kind]] })));
  form.querySelectorAll("button").forEach((button, number) => {
    const { by, moves } = buttons[number];
    button.onclick = () => move(moves[by === null ? 0 : at[by]]);
  });
  form.onsubmit = (event) => event.preventDefault();
  form.addEventListener("pointerenter", () => loaded.size || (draw(), figure.classList.remove("waiting")));
  phone.addEventListener("change", () => loaded.size && draw());
  showControls();
  form.hidden = false;
}

// A number, or numbers joined by * and /, perhaps with a % sign.
function read(text) {
  const parts = text.replace(/%\s*$/, "").replaceAll("−", "-").replaceAll("×", "*").split(/([*/])/);
  const numbers = parts.map((part) => (part.trim() ? Number(part) : NaN));
  let value = numbers[0];
  for (let i = 1; i < parts.length; i += 2) value = parts[i] === "*" ? value * numbers[i + 1] : value / numbers[i + 1];
  return value;
}

function mark(form) {
  const { options, known, otherwise, unreadable } = JSON.parse(form.dataset.replies);
  const output = form.querySelector("output");
  form.onsubmit = (event) => {
    event.preventDefault();
    let reply = options?.[event.submitter.value];
    if (!reply) {
      const text = form.answer.value.normalize("NFKC"), value = read(text);
      const forms = /%\s*$/.test(text) ? ["%"] : /[*/×]/.test(text) ? ["", "/"] : [""];
      const entry = known.find(([low, high, kind]) => low <= value && value <= high && forms.includes(kind));
      reply = entry?.slice(3) ?? [Number.isNaN(value) ? unreadable : otherwise, false];
    }
    output.value = options ? `${event.submitter.value}: ${reply[0]}` : reply[0];
    output.className = reply[1] ? "right" : "wrong";
  };
  form.oninput = () => (output.value = "");
  form.hidden = false;
}

document.querySelectorAll("figure.panel").forEach(replay);
document.querySelectorAll("form.exercise").forEach(mark);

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
