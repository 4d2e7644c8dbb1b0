// The family trees mark the slider's year, and who was not yet born in it.

follow("#family", (stop) => {
  const { year } = stops[stop];
  for (const it of all(".tree")) placeCursor(it, year);
  for (const it of all("[data-born]")) it.classList.toggle("unborn", it.dataset.born > year);
});
