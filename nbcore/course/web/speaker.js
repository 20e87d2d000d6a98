// Keeps the class's window and the speaker view's two previews together. reveal.js does so only for the step.
"use strict";
const isPreview = location.search.includes("receiver") && parent !== window;
const panels = [...document.querySelectorAll("figure.panel")], folds = [...document.querySelectorAll("details")];
const deck = location.pathname.split("/").pop() || "index.html";
let speaker; // the speaker view's window, once it has been heard from

const previews = () => Array.from({ length: speaker?.length ?? 0 }, (_, number) => speaker[number]);
const state = () => ({ deck, at: panels.map((panel) => panel.at), open: folds.map((fold) => fold.open) });

function tell(windows, news) {
  for (const each of windows) each?.postMessage(JSON.stringify({ nbcore: news }), "*");
}

function follow({ deck: theirs, place, at, open, link }) {
  if (link) return location.assign(new URL(link, location).href);
  if (theirs !== deck) return isPreview && location.replace(theirs + location.search + place);
  at?.forEach((positions, number) => `${positions}` === `${panels[number].at}` || panels[number].move(positions));
  open?.forEach((isOpen, number) => (folds[number].open = isOpen));
}

addEventListener("message", ({ data, source }) => {
  const message = typeof data === "string" && data.startsWith("{") ? JSON.parse(data) : {};
  if (isPreview) {
    if (message.nbcore && source === parent.opener) follow(message.nbcore);
  } else if (message.namespace === "reveal-notes" && source.opener === window) {
    speaker = source;
    tell(previews(), { deck, place: location.hash });
  } else if (message.nbcore && previews().includes(source)) {
    if (!message.nbcore.wantsState) follow(message.nbcore);
    tell(previews().filter((each) => message.nbcore.wantsState || each !== source), state());
  }
});

const share = () => tell(isPreview ? [parent.opener] : previews(), state());
if (isPreview) tell([parent.opener], { wantsState: true });
addEventListener("moved", share);
addEventListener("click", (event) => {
  if (event.target.closest("summary")) setTimeout(share);
  const link = event.target.closest("a")?.getAttribute("href");
  if (isPreview && /^(index|self-study)\.html/.test(link)) {
    event.preventDefault();
    tell([parent.opener], { link });
  }
});
