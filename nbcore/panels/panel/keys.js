// JupyterLab takes a key that is pressed on a slider, a menu or a button for a command: "m" turns the cell into Markdown.
// Inside a panel, plain keys stay with the control. Escape, Shift+Enter and whatever has Ctrl still reach JupyterLab.
document.body.onkeydown = (event) => {
  const command = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  const run = event.shiftKey && event.key === "Enter";
  if (event.target.closest(".nbcore-panel") && !command && !run) event.stopPropagation();
};

// After a click on a slider's track, the arrow keys move its handle.
document.body.onclick = (event) => {
  event.target.closest(".nbcore-panel .widget-hslider")?.querySelector(".noUi-handle").focus({ preventScroll: true });
};
