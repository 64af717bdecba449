// Streamlit keeps the scroll position and the focus when a lesson changes. Start at its title.
((lesson) => {
  const moved = window.giniLesson && window.giniLesson !== lesson;
  window.giniLesson = lesson;
  if (!moved) return;
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  document.querySelector(".st-key-words h1")?.focus({ preventScroll: true });
})
