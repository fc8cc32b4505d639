// Runs before the first paint, so that the plain form never flashes up.
document.documentElement.classList.add("js");
