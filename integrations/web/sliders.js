import { drawCard } from "./card.js";

const sliders = document.querySelector("crowdtune-sliders");
const show = () => sliders.design && drawCard(sliders.design, document.querySelector("#preview"));
sliders.addEventListener("design-input", show);
// The model may have loaded before this script ran.
show();
