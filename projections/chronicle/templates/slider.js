// The slider: which stop the page stands at, and the parts that follow it.

const { stops } = data;
const LATEST = stops.length - 1;
const slider = one("#slider");
const followers = [];

/** `draw` is given the stop whenever it changes, while that part is in sight. */
function follow(selector, draw) {
  const part = one(selector);
  if (part) followers.push({ part, draw });
}

function moveTo(stop) {
  const { year, detail } = stops[stop];
  slider.value = stop;
  slider.setAttribute("aria-valuetext", one("#year").hidden ? detail : `${year}, ${detail}`);
  one("#year").textContent = year;
  one("#detail").textContent = detail;
  for (const { part, draw } of followers) if (isShown(part)) draw(stop);
}

const redraw = () => moveTo(slider.valueAsNumber);

/** Of values that are kept only at the stops where they changed. */
const valueAt = (changes, stop) => changes[Object.keys(changes).findLast((it) => it <= stop)];

function placeCursor(holder, at) {
  const [first, last] = [Number(holder.dataset.first), Number(holder.dataset.last)];
  holder.style.setProperty("--now", `${(100 * (at - first)) / Math.max(last - first, 1)}%`);
  holder.classList.toggle("elsewhen", at < first || at > last);
}

slider.addEventListener("input", redraw);
one("#to-latest").addEventListener("click", () => moveTo(LATEST));
