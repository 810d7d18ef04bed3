// A plain script in the head, so that a chosen theme is there before the first paint.
try {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // A page embedded in another site may have no storage.
}
