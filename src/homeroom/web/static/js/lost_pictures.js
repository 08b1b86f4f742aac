// The log outlasts a picture that was removed. Words take its place, and not a broken image.

function check(image) {
  if (!image.matches?.("a > img[src*='/images/']") || !image.complete) return;
  image.parentElement.toggleAttribute("data-local-lost", !image.naturalWidth);
}

for (const type of ["error", "load"]) document.addEventListener(type, ({ target }) => check(target), true);
[...document.images].forEach(check);
