// One character's sheet as at the slider, with what has just changed marked.

const { characters, pieces } = data.reels;
let chosen = characters.find((it) => it.gone_at === null) ?? characters[0];

const sheetAt = (character, stop) => valueAt(character.frames, stop)?.map((it) => pieces[it]);

function drawSheet(character, stop) {
  const sheet = sheetAt(character, stop);
  if (!sheet) {
    one("#sheet").replaceChildren(element("p", ["Nobody is in the story yet."], "aside"));
    return;
  }
  const [[title], ...parts] = sheet;
  const before = sheetAt(character, stop - 1);
  const rows = parts.flatMap(([label, ...items]) => {
    const was = before && (before.find((it) => it[0] === label) ?? []);
    const item = (text) => element("span", [text], was && !was.includes(text) ? "changed" : "");
    return [element("dt", [label]), element("dd", items.flatMap((text) => [item(text), " "]))];
  });
  one("#sheet").replaceChildren(element("h3", [title]), element("dl", rows));
}

/** The chosen character; or, in a time before theirs, someone who was there. */
function drawCast(stop) {
  const hasGone = (it) => it.gone_at !== null && it.gone_at <= stop;
  const known = characters.filter((it) => valueAt(it.frames, stop));
  const shown = known.includes(chosen) ? chosen : (known.find((it) => !hasGone(it)) ?? known[0] ?? chosen);
  all("#cast button").forEach((chip, place) => {
    const character = characters[place];
    chip.hidden = !known.includes(character);
    chip.setAttribute("aria-pressed", character === shown);
    chip.classList.toggle("gone", hasGone(character));
  });
  drawSheet(shown, stop);
}

function choose(character) {
  chosen = character;
  redraw();
}

/** Shows the sheet that a line of the printed ones is from, and gives that line's twin in it. */
function openSheet(line) {
  const printed = line.closest("[data-character]");
  choose(characters[printed.dataset.character]);
  return all("#sheet :is(h3, dd)")[all("h3, dd", printed).indexOf(line)];
}

one("#cast")?.append(...characters.map((it) => button([it.name], () => choose(it), "chip")));
follow("#sheets", drawCast);
matchMedia("(min-width: 62rem)").addEventListener("change", redraw); // It joins the story there.
