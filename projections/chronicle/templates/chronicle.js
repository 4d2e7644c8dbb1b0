"use strict";
// Users' text reaches the page only as text nodes. Without this script, every part still shows.

const { stops, reels } = JSON.parse(document.getElementById("data").textContent);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const slider = one("#slider");
const search = one("#search");
const MOST_MATCHES = 200;
let character = Math.max(reels.characters.findIndex((it) => it.gone_at === null), 0);

function element(tag, children = [], className = "") {
  const made = document.createElement(tag);
  made.append(...children);
  if (className) made.className = className;
  return made;
}

function button(children, onClick) {
  const made = element("button", children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

// The parts

function showPart(id) {
  const part = all("main > section").find((it) => it.id === id) ?? one("#story");
  document.body.dataset.part = part.id;
  for (const link of all("nav a")) {
    link.ariaCurrent = link.hash === `#${part.id}` ? "page" : null;
  }
}

function openPart(id) {
  showPart(id);
  if (location.hash !== `#${id}`) history.pushState(null, "", `#${id}`);
  scrollTo(0, Math.min(scrollY, one(".masthead").offsetHeight));
}

for (const link of all("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    openPart(link.hash.slice(1));
  });
}
addEventListener("popstate", () => showPart(location.hash.slice(1)));

// The slider

function sheetAt(reel, stop) {
  const since = Object.keys(reel.frames).findLast((it) => Number(it) <= stop);
  return reel.frames[since]?.map((it) => reels.pieces[it]);
}

function drawSheet(reel, stop) {
  const sheet = sheetAt(reel, stop);
  if (!sheet) {
    one("#sheet").replaceChildren(element("p", [`${reel.name} is not in the story yet.`], "aside"));
    return;
  }
  const [[title], ...parts] = sheet;
  const before = sheetAt(reel, stop - 1)?.flat();
  const item = (text) => element("span", [text], before && !before.includes(text) ? "changed" : "");
  const rows = parts.flatMap(([label, ...items]) => [
    element("dt", [label]),
    element("dd", items.flatMap((text) => [item(text), " "])),
  ]);
  one("#sheet").replaceChildren(element("h3", [title]), element("dl", rows));
}

/** The chosen character; or, in a time before theirs, someone who was there. */
function drawCast(stop) {
  const hasGone = (reel) => reel.gone_at !== null && reel.gone_at <= stop;
  const known = reels.characters.filter((it) => sheetAt(it, stop));
  const chosen = reels.characters[character];
  const shown = known.includes(chosen) ? chosen : (known.find((it) => !hasGone(it)) ?? chosen);
  all("#cast button").forEach((it, place) => {
    const reel = reels.characters[place];
    it.hidden = !known.includes(reel);
    it.ariaPressed = String(reel === shown);
    it.classList.toggle("gone", hasGone(reel));
  });
  if (shown) drawSheet(shown, stop);
}

function placeCursor(holder, at) {
  const [first, last] = [Number(holder.dataset.first), Number(holder.dataset.last)];
  holder.style.setProperty("--now", `${(100 * (at - first)) / Math.max(last - first, 1)}%`);
  holder.classList.toggle("elsewhen", at < first || at > last);
}

function moveTo(stop) {
  const { year, detail } = stops[stop];
  slider.value = stop;
  slider.ariaValueText = `${year}, ${detail}`;
  one("#year").textContent = year;
  one("#detail").textContent = detail;
  drawCast(stop);
  for (const it of all("#story article")) it.classList.toggle("now", it.dataset.stop == stop);
  for (const it of all(".chart")) placeCursor(it, stop);
  for (const it of all(".tree")) placeCursor(it, year);
  for (const it of all("[data-born]")) it.classList.toggle("unborn", it.dataset.born > year);
  for (const it of all("[data-readings]")) {
    it.textContent = JSON.parse(it.dataset.readings)[stop] ?? "–";
  }
}

slider.addEventListener("input", () => {
  const stop = slider.valueAsNumber;
  moveTo(stop);
  if (document.body.dataset.part !== "story") return;
  const articles = all("#story article");
  (articles.find((it) => it.dataset.stop >= stop) ?? articles.at(-1))?.scrollIntoView();
});

for (const it of all(".year button")) {
  it.addEventListener("click", () => moveTo(Number(it.closest("article").dataset.stop)));
}

one("#cast")?.append(
  ...reels.characters.map((reel, place) =>
    button([reel.name], () => {
      character = place;
      drawCast(slider.valueAsNumber);
    }),
  ),
);

// The map

function openHex(name) {
  for (const it of all("[data-hex]")) it.classList.toggle("open", it.dataset.hex === name);
  for (const it of all("[data-canon]")) it.classList.toggle("open", it.dataset.canon === name);
}

for (const hex of all("[data-hex]")) {
  const open = () => {
    openHex(hex.dataset.hex);
    one(".hex.open")?.scrollIntoView({ block: "nearest" });
  };
  hex.setAttribute("tabindex", "0");
  hex.setAttribute("role", "button");
  hex.addEventListener("click", open);
  hex.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open();
  });
}

// Search

/** In lower case and without accents, letter for letter, so that places in it are places in the text. */
const folded = (text) =>
  text.replace(/[^ -@[-~]/g, (it) => (it === "’" ? "'" : it.normalize("NFD")[0].toLowerCase()[0]));

function excerpt(text, at, length) {
  const [start, end] = [Math.max(at - 80, 0), at + length + 160];
  return [
    (start ? "…" : "") + text.slice(start, at),
    element("mark", [text.slice(at, at + length)]),
    text.slice(at + length, end) + (end < text.length ? "…" : ""),
  ];
}

function reveal(found) {
  const { stop, canon, character: whose } = found.closest("[data-place]").dataset;
  openPart(found.closest("section").id);
  if (canon) openHex(canon);
  if (whose) character = Number(whose);
  if (stop || whose) moveTo(Number(stop ?? slider.max));
  one(".sought")?.classList.remove("sought");
  found.classList.add("sought");
  found.scrollIntoView({ block: "center" });
}

let searchable;
function find() {
  const words = folded(search.value.normalize()).split(/\s+/).filter(Boolean);
  if (!words.length) return showPart(location.hash.slice(1));
  searchable ??= all("[data-text]").map((node) => {
    const text = node.textContent.normalize();
    return { node, text, plain: folded(text) };
  });
  const matches = searchable.filter((it) => words.every((word) => it.plain.includes(word)));
  const rows = matches.slice(0, MOST_MATCHES).map(({ node, text, plain }) => {
    const where = `${node.closest("section").dataset.title} · ${node.closest("[data-place]").dataset.place}`;
    const quoted = excerpt(text, plain.indexOf(words[0]), words[0].length);
    return element("li", [button([element("small", [where]), ...quoted], () => reveal(node))]);
  });
  const count = matches.length === 1 ? "1 match" : `${matches.length || "No"} matches`;
  one("#found").textContent = count + (rows.length < matches.length ? `; the first ${rows.length}` : "");
  one("#matches").replaceChildren(...rows);
  showPart("results");
  scrollTo(0, Math.min(scrollY, one(".masthead").offsetHeight));
}
search.addEventListener("input", find);
search.addEventListener("keydown", (event) => event.key === "Enter" && find());

document.documentElement.classList.add("live");
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--bar", `${one("#bar").offsetHeight}px`);
}).observe(one("#bar"));
showPart(location.hash.slice(1));
moveTo(stops.length - 1);
