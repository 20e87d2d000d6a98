// Reads a typed answer by Python's patterns, and looks up the reply that Python gave. It judges nothing itself.
/* global load */
"use strict";

// Numbers, + - * / ^ and brackets, with Python's precedence. NaN for anything else.
function calculate(text) {
  const tokens = text.match(/[0-9.]+(e[-+]?[0-9]+)?|./gi);
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  let failed = false;
  function checked(value) {
    failed ||= !Number.isFinite(value);
    return value;
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "-" ? -signed() : signed();
    const bracket = take("("), base = checked(bracket ? sum() : Number(tokens.shift()));
    if (bracket && !take(")")) failed = true;
    return take("^") ? checked(base ** signed()) : base;
  }
  function product() {
    let value = signed();
    for (let sign; (sign = take("*", "/")); ) value = checked(sign === "*" ? value * signed() : value / signed());
    return value;
  }
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value = checked(sign === "+" ? value + product() : value - product());
    return value;
  }
  const value = sum();
  return failed || tokens.length ? NaN : value;
}

function replyTo(typed, { rules, beforeAPower, spellings, arithmetic, oneNumber, computed, otherwise, unreadable }) {
  let text = typed.replace(new RegExp(beforeAPower, "g"), "^").normalize("NFKC");
  for (const [pattern, replacement] of spellings) text = text.replace(new RegExp(pattern, "g"), replacement);
  const sign = text.endsWith("%") ? "%" : "";
  text = text.replace(/%$/, "");
  const value = text.match(arithmetic) ? calculate(text) : NaN;
  if (Number.isNaN(value)) return [unreadable, false];

  const given = text.match(oneNumber)?.[1].replace(text.includes(".") ? /^[0.]+|\./g : /^0+|0+$/g, "");
  const digits = given === undefined ? text.includes(".") * computed : Math.min(given.length || 1, computed);
  return rules[digits + sign].find(([low, high]) => low <= value && value <= high)?.slice(2) ?? [otherwise, false];
}

// An answer outlives a reload, where the browser lets a page keep anything.
function remembered(name, answer) {
  try {
    return answer === undefined ? localStorage.getItem(name) : localStorage.setItem(name, answer);
  } catch {
    return null;
  }
}

for (const form of document.querySelectorAll("form.exercise")) {
  const output = form.querySelector("output"), name = location.pathname + form.dataset.file;
  let replies;

  async function mark(answer) {
    try {
      replies ??= await load(`${form.dataset.file}replies.js`);
    } catch {
      output.value = form.dataset.lost;
      return;
    }
    if (form.answer && form.answer.value !== answer) return; // it was changed while the replies were on their way
    const [reply, right] = replies.options?.[answer] ?? replyTo(answer, replies);
    output.value = replies.options ? `${answer}: ${reply}` : reply;
    output.className = right ? "right" : "wrong";
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const answer = form.answer?.value ?? event.submitter.value;
    remembered(name, answer);
    mark(answer);
  };
  form.oninput = () => {
    output.value = "";
    remembered(name, "");
    remembered(`${name} typed`, form.answer.value);
  };
  if (form.answer) form.answer.value = remembered(`${name} typed`) ?? "";
  if (remembered(name)) mark(remembered(name));
  form.hidden = false;
}
