// Until this has run, and wherever scripts do not, every part shows.

document.documentElement.classList.add("live");
if (location.hash === "#results") history.replaceState(null, "", "#story");
showPart(location.hash.slice(1));
