// The story and the slider move each other, and the story keeps the reader's place.

const story = one("#story");
const chapters = all("[data-stop]", story);
const stopOf = (chapter) => Number(chapter.dataset.stop);
const BOOKMARK = `Rollbook: ${document.title}`;
const BELOW_THE_BAR = 40;
let bookmark = null;
let scrolledTo = null;

/** It sinks over the last screenful, since the last chapters cannot rise to meet it. */
function readingLine() {
  const line = barHeight() + BELOW_THE_BAR;
  const room = document.documentElement.scrollHeight - innerHeight;
  const stretch = Math.max(Math.min(room, innerHeight), 1);
  return line + (innerHeight - line) * Math.max(1 - (room - scrollY) / stretch, 0);
}

function chapterBeingRead() {
  const line = scrollY > 0 ? readingLine() : 0;
  return chapters.findLast((it) => it.getBoundingClientRect().top <= line) ?? chapters[0];
}

const chaptersOf = (year) => chapters.filter((it) => it.dataset.place === year);

/** By year and chapter, so that it holds on another screen, and in next week's longer page. */
function keepPlace(chapter) {
  const { top, height } = chapter.getBoundingClientRect();
  const year = chapter.dataset.place;
  const through = (barHeight() - top) / height;
  bookmark = scrollY > 0 ? { year, nth: chaptersOf(year).indexOf(chapter), through } : null;
  withStorage((it) => it.setItem(BOOKMARK, JSON.stringify(bookmark)));
}

/** Some viewers forbid storage. The place then lasts while the page is open. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** After the page has scrolled itself, which must not move the slider as a reader's scrolling does. */
function settleOn(chapter) {
  scrolledTo = scrollY;
  keepPlace(chapter);
}

function turnTo(chapter) {
  if (!chapter || !isShown(story)) return;
  chapter.scrollIntoView();
  settleOn(chapter);
}

/** The first chapter whose stop or year is that one; failing that, the quiet time before it. */
const chapterWhere = (key, value) =>
  chapters.find((it) => Number(it.dataset[key]) === value) ??
  chapters.findLast((it) => it.dataset[key] < value) ??
  chapters[0];

story.addEventListener("shown", () => {
  const chapter = bookmark && chaptersOf(bookmark.year)[bookmark.nth];
  if (chapter) {
    const { top, height } = chapter.getBoundingClientRect();
    scrollBy(0, top + bookmark.through * height - barHeight());
  }
  scrolledTo = scrollY;
  if (chapters.length) moveTo(stopOf(chapter ?? chapters[0]));
});

addEventListener("scroll", () => {
  if (!isShown(story) || !chapters.length || scrollY === scrolledTo) return;
  const chapter = chapterBeingRead();
  if (stopOf(chapter) !== slider.valueAsNumber) moveTo(stopOf(chapter));
  settleOn(chapter);
});

slider.addEventListener("input", () => turnTo(chapterWhere("stop", slider.valueAsNumber)));
one("#to-latest").addEventListener("click", () => {
  turnTo(chapters.findLast((it) => it.matches("article:not(.interlude)")));
});

follow("#story", (stop) => {
  for (const it of chapters) it.classList.toggle("now", stopOf(it) === stop);
});
bookmark = withStorage((it) => JSON.parse(it.getItem(BOOKMARK)));
