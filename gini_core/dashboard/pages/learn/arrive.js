// Streamlit keeps the scroll position and the focus when a lesson changes. Start at its title.
((lesson) => {
  if (!window.giniLesson) {
    // On a phone the contents cover the lesson, so any tap on them puts them away.
    addEventListener("click", ({ target }) => {
      if (innerWidth > 768 || !target.closest(".st-key-contents button")) return;
      setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click());
    });
  }
  const moved = window.giniLesson && window.giniLesson !== lesson;
  window.giniLesson = lesson;
  if (!moved) return;
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  document.querySelector(".st-key-words h1")?.focus({ preventScroll: true });
})
