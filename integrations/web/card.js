// The design: a sign-up card, whose look site.css takes from one custom property for each parameter.

const CARD = `<div class="backdrop">
  <div class="card">
    <strong>Fresh bread, every Friday</strong>
    <span>A loaf from our oven, at your door by seven.</span>
    <b>Join the round</b>
  </div>
</div>`;

export function drawCard(design, box) {
  if (!box.firstChild) box.innerHTML = CARD;
  for (const [name, value] of Object.entries(design)) box.style.setProperty(`--${name}`, value);
}
