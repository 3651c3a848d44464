import { drawCard } from "./card.js";

const task = document.querySelector("crowdtune-task");
task.render = drawCard;
task.addEventListener("done", ({ detail }) => {
  document.querySelector("output").value = `The page heard that you gave ${detail.answered} answers.`;
});

// A real page has its link in the HTML. This one serves any study, named in its address.
task.setAttribute("link", new URLSearchParams(location.search).get("link") ?? "");
