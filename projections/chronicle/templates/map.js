// The map shows what stood at the slider. A hex opens its canon.

follow("#map", (stop) => {
  for (const it of all("#map [data-since]")) {
    it.classList.toggle("absent", stop < it.dataset.since || stop >= it.dataset.until);
  }
});

/** In a map that is larger than its frame. */
function centreOn(tile) {
  const frame = tile.closest(".frame");
  frame.scrollTo(
    tile.offsetLeft + (tile.offsetWidth - frame.clientWidth) / 2,
    tile.offsetTop + (tile.offsetHeight - frame.clientHeight) / 2,
  );
}

function openHex(name) {
  for (const it of all("[data-hex]")) it.classList.toggle("open", it.dataset.hex === name);
  for (const it of all("[data-canon]")) it.classList.toggle("open", it.dataset.canon === name);
}

function findTheWay() {
  const tile = one(".tile.open:not(.absent)") ?? one(".tile.town:not(.absent)");
  if (tile) centreOn(tile);
}

for (const tile of all("[data-hex]")) {
  tile.addEventListener("click", () => {
    openHex(tile.dataset.hex);
    one(".hex.open").scrollIntoView({ block: "nearest" });
  });
}
one("#map")?.addEventListener("shown", findTheWay);
one(".uncharted button")?.addEventListener("click", () => {
  moveTo(LATEST);
  findTheWay();
});
