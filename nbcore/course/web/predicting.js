// A prediction's answer appears once a choice has been pressed, and stays folded until it is asked for.
"use strict";
for (const question of document.querySelectorAll(".choices")) {
  const choices = question.querySelectorAll(":scope > button"), answer = question.querySelector("details");
  for (const choice of choices) {
    choice.onclick = () => {
      choices.forEach((each) => (each.ariaPressed = each === choice));
      answer.querySelector("output").value = choice.dataset.reply;
      answer.hidden = false;
    };
  }
}
